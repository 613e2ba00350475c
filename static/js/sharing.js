// `data-copies="id"` copies a field's text, and `data-shares="id"` opens the share sheet with it.

import { all, byId } from "./elements.js";

async function copy(button, field) {
  field.select();
  // The clipboard API exists only on HTTPS and localhost, and friends on a LAN have neither.
  const copied = await navigator.clipboard?.writeText(field.value).then(() => true, () => false);
  if (copied || document.execCommand("copy")) button.textContent = button.dataset.done;
}

function offerSharing() {
  for (const button of all("[data-shares]")) button.hidden = !navigator.share;
}

document.addEventListener("click", ({ target }) => {
  // A browser that translates the page wraps a button's words in elements of its own.
  const button = target.closest("[data-copies], [data-shares]");
  const { copies, shares } = button?.dataset ?? {};
  if (copies) copy(button, byId(copies));
  // Closing the share sheet counts as an error.
  if (shares) navigator.share({ text: byId(shares).value }).catch(() => {});
});
document.addEventListener("htmx:afterSettle", offerSharing);
offerSharing();
