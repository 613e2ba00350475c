// The player's items: which can be used now, and the question before a key buys one.

import { all, byId, isEnabled, setEnabled } from "../elements.js";
import { guardAgainstSlips } from "./controls.js";
import { cues, onArrivalOf, onFrame, table } from "./frames.js";

const dialog = byId("buy-dialog");
let wanted;

function showItems() {
  const usable = cues().items.split(" ");
  const hasItems = "hasItems" in table.dataset && "playing" in cues();
  for (const button of all("[data-item]")) {
    const ready = usable.includes(button.dataset.item);
    // An extension comes round again every turn, so it keeps its place meanwhile.
    button.hidden = !(ready || (hasItems && button.dataset.item === "time_extension"));
    setEnabled(button, ready && !("unavailable" in button.dataset));
  }
  guardAgainstSlips("tray");
  if (dialog?.open && !isStillOnOffer()) dialog.close();
}

function isStillOnOffer() {
  const button = byId(wanted.id);
  return button && isEnabled(button) && button.dataset.question === wanted.question;
}

// The button shows its price to whoever taps it, but a key can be hit by mistake.
table.addEventListener("shortcut", (event) => {
  const { id, dataset } = event.target;
  if (!dataset.question || !isEnabled(event.target)) return;
  event.preventDefault();
  wanted = { id, question: dataset.question };
  byId("buy-title").textContent = dataset.question;
  dialog.showModal();
});

byId("confirm-purchase")?.addEventListener("click", () => byId(wanted.id).click());

onFrame(showItems);
// The tray is sent by itself whenever the player's points or items change.
onArrivalOf("tray", showItems);
