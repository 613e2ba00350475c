// The controls that outlive a frame, such as Hint and Leave, and the guard over those that change.

import { all, byId } from "../elements.js";
import { ignoreTapsBriefly } from "../slips.js";
import { cues, onFrame, table } from "./frames.js";

const offered = new Map();

/** A tap that was meant for a button which has just gone must not land on its replacement. */
export function guardAgainstSlips(id) {
  const controls = all(`#${id} > :not([hidden])`);
  const [before, now] = [offered.get(id), controls.map((control) => control.id).join()];
  offered.set(id, now);
  if (before && before !== now) ignoreTapsBriefly(`changing-${id}`);
}

onFrame(() => {
  guardAgainstSlips("actions");
  byId("leave").hidden = !("playing" in cues());
  byId("ask")?.toggleAttribute("hidden", !("playing" in cues()));
  table.classList.toggle("over", "over" in cues());
  if ("over" in cues()) byId("leave-dialog").close();
});
