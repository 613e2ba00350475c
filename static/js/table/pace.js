// Hurries the bots at a table with no other person: always a little, or all the way to one's turn.

import { send } from "../connection.js";
import { byId } from "../elements.js";
import { ignoreTapsBriefly } from "../slips.js";
import { cues, onFrame, shownVersion } from "./frames.js";
import { prefers } from "./preferences.js";

const QUICK_SHARE = 0.3;
// A wait that is longer than this holds a reveal, of which quick bots cut only the last second.
const USUAL_PAUSE_SECONDS = 2;

const button = byId("hurry");
let skipping = false;
let timer;

const hurry = () => send({ type: "hurry", version: shownVersion() });
const quickWait = (dueIn) => (dueIn > USUAL_PAUSE_SECONDS ? dueIn - 1 : dueIn * QUICK_SHARE);

function follow({ stamp }) {
  const waiting = "botsMove" in cues();
  clearTimeout(timer);
  // One more tap on Skip must not land on the button that comes back in its place.
  if (skipping && !waiting) ignoreTapsBriefly("changing-actions");
  skipping &&= waiting;
  button.hidden = !(waiting && "offered" in button.dataset);
  button.classList.toggle("pressed", skipping);
  if (skipping) hurry();
  else if (waiting && prefers("quick_bots")) timer = setTimeout(hurry, quickWait(stamp.dueIn) * 1000);
}

if (button) {
  byId("actions").before(button);
  button.addEventListener("click", () => {
    if (!skipping) hurry();
    skipping = true;
  });
  onFrame(follow);
}
