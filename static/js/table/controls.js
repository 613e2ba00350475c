// The controls that outlive a frame: the player's items, Hint and Leave.

import { all, byId, setEnabled } from "../elements.js";
import { cues, onArrivalOf, onFrame, table } from "./frames.js";

const SLIP_MS = 500;
const offered = new Map();

/** A tap that was meant for a button which has just gone must not land on its replacement. */
function guardAgainstSlips(id) {
  const controls = all(`#${id} > :not([hidden])`);
  const [before, now] = [offered.get(id), controls.map((control) => control.id).join()];
  offered.set(id, now);
  if (!before || before === now) return;
  table.classList.add(`changing-${id}`);
  setTimeout(() => table.classList.remove(`changing-${id}`), SLIP_MS);
}

function showItems() {
  const usable = cues().items.split(" ");
  const hasItems = "hasItems" in table.dataset && "playing" in cues();
  for (const button of all("[data-item]")) {
    const ready = usable.includes(button.dataset.item);
    // An extension comes round again every turn, so it keeps its place meanwhile.
    button.hidden = !(ready || (hasItems && button.dataset.item === "time_extension"));
    setEnabled(button, ready);
  }
  guardAgainstSlips("tray");
}

onFrame(() => {
  showItems();
  guardAgainstSlips("actions");
  byId("leave").hidden = !("playing" in cues());
  byId("ask")?.toggleAttribute("hidden", !("playing" in cues()));
  table.classList.toggle("over", "over" in cues());
  if ("over" in cues()) byId("leave-dialog").close();
});

// The tray is sent by itself whenever the player's items change.
onArrivalOf("tray", showItems);
