// A link to report something opens its form in a dialog, so that nobody leaves a table to send one.

import { byId } from "./elements.js";

function reportDialog() {
  if (!byId("report-dialog")) {
    const dialog = Object.assign(document.createElement("dialog"), { id: "report-dialog" });
    dialog.setAttribute("aria-labelledby", "report-title");
    dialog.addEventListener("htmx:afterSwap", () => dialog.open || dialog.showModal());
    document.body.append(dialog);
  }
  return byId("report-dialog");
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-report]");
  if (!link) return;
  event.preventDefault();
  const dialog = reportDialog();
  htmx.ajax("GET", link.getAttribute("href"), { source: dialog, target: dialog });
});
