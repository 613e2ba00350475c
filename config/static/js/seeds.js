// A fresh seed for every match, drawn after the page has shown the commitment.

document.addEventListener("submit", ({ target }) => {
  const field = target.querySelector("[data-seed]");
  if (!field) return;
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  field.value = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
});
