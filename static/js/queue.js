// The ranked queue pairs whoever has its page open, so Back and Forward must pass it by.

const onward = document.querySelector("[data-instead]")?.dataset.instead;

function passBy() {
  document.body.removeAttribute("ws-connect");
  location.replace(onward);
}

if (onward) {
  if (performance.getEntriesByType("navigation")[0]?.type === "back_forward") passBy();
  addEventListener("pageshow", ({ persisted }) => persisted && passBy());
}
