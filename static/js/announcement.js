// An announcement that its reader has closed stays closed, on every page, until it changes.

import { byId } from "./elements.js";
import { browser } from "./memory.js";

function hideIfClosed() {
  const strip = byId("announcement");
  if (strip?.dataset.digest === browser.recall("closedAnnouncement")) strip.hidden = true;
}

document.addEventListener("click", ({ target }) => {
  const strip = target.closest("[data-dismisses]")?.closest("#announcement");
  if (!strip) return;
  browser.keep("closedAnnouncement", strip.dataset.digest);
  strip.hidden = true;
});

document.addEventListener("htmx:wsAfterMessage", hideIfClosed);
hideIfClosed();
