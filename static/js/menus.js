// Closes an open menu on a tap outside it, which iOS 17 to 18.2 does not do by itself.

import { all } from "./elements.js";

document.addEventListener("pointerdown", ({ target }) => {
  // The menu's own button closes it with the click that follows.
  const toggled = target.closest("[popovertarget]")?.popoverTargetElement;
  for (const menu of all(".menu:popover-open")) {
    if (menu !== toggled && !menu.contains(target)) menu.hidePopover();
  }
});
