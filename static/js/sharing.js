// `data-copies="id"` copies a field's text, and `data-shares="id"` opens the share sheet with it.

import { all, byId } from "./elements.js";

async function copy(button, field) {
  field.select();
  // The clipboard API exists only on HTTPS and localhost, and friends on a LAN have neither.
  if (navigator.clipboard) await navigator.clipboard.writeText(field.value);
  else document.execCommand("copy");
  button.textContent = button.dataset.done;
}

function offerSharing() {
  for (const button of all("[data-shares]")) button.hidden = !navigator.share;
}

document.addEventListener("click", ({ target }) => {
  const { copies, shares } = target.dataset;
  if (copies) copy(target, byId(copies));
  // Closing the share sheet counts as an error.
  if (shares) navigator.share({ text: byId(shares).value }).catch(() => {});
});
document.addEventListener("htmx:afterSettle", offerSharing);
offerSharing();
