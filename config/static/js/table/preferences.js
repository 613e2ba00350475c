// Switches that this browser remembers. Each is on until it is turned off.

const box = (name) => document.querySelector(`[data-preference="${name}"]`);

export const prefers = (name) => box(name).checked;

for (const input of document.querySelectorAll("[data-preference]")) {
  const key = `dicehall.${input.dataset.preference}`;
  input.checked = true;
  try {
    input.checked = localStorage.getItem(key) !== "off";
    input.addEventListener("change", () => localStorage.setItem(key, input.checked ? "on" : "off"));
  } catch {
    // With storage blocked, a switch lasts for this page only.
  }
}
