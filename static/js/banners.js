// The banners over the masthead: following a summons to a match, reloading, and dismissing.

import { isLeaving } from "./forms.js";

document.addEventListener("htmx:wsAfterMessage", () => {
  const summons = document.querySelector("[data-summons]");
  if (!summons) return;
  delete summons.dataset.summons;
  // A form's answer must not be cancelled. If it leads elsewhere, that page is summoned in turn.
  if (!isLeaving()) location.assign(summons.href);
});

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-reloads]")) location.reload();
  if (target.closest("[data-dismisses]")) target.closest(".banner").hidden = true;
});
