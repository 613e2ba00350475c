// At a table with no clock, offers the host to move for a player who has been idle.

import { byId } from "../elements.js";
import { cues, onFrame } from "./frames.js";

// A deadline this near is a bot's pause, and not a person's week.
const PAUSE_SECONDS = 60;

const button = byId("nudge");
let timer;

if (button) {
  onFrame(({ stamp: { dueIn } }) => {
    clearTimeout(timer);
    const waitsForAnother = dueIn > PAUSE_SECONDS && !("yourMove" in cues());
    const wait = (dueIn - button.dataset.dueIn) * 1000;
    button.hidden = !waitsForAnother || wait > 0;
    if (waitsForAnother) timer = setTimeout(() => (button.hidden = false), wait);
  });
}
