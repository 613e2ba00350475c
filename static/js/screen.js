// A room's big screen: loads each new match, and turns from its result to the room's score.

import "./connection.js";
import { byId } from "./elements.js";
import { throwConfetti } from "./table/confetti.js";
import { keepAwake } from "./wake_lock.js";

const BEAT_MS = 300;
const RESULT_MS = 7000;
const WINNER_RISES_MS = 1600;
const TELLS_THE_RESULT = ["score", "interval"];

const screen = byId("screen");
const held = new Map();
let beat, overSince;

/** A new score would give a reveal away, and may arrive just before the frame that starts it. */
function catchUp() {
  beat = null;
  if (screen.querySelector(".revealing")) return catchUpSoon();
  for (const [id, part] of held) byId(id).replaceWith(part);
  held.clear();
  if (byId("scene").dataset.match || screen.matches(".between")) return;
  overSince ??= performance.now();
  if (performance.now() - overSince < RESULT_MS) return catchUpSoon();
  screen.classList.add("between");
  if (screen.querySelector(".steps")) setTimeout(() => throwConfetti(byId("interval")), WINNER_RISES_MS);
}

function catchUpSoon() {
  beat ??= setTimeout(catchUp, BEAT_MS);
}

document.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
  const [{ id }, part] = [detail.target, detail.fragment.firstElementChild];
  if (!TELLS_THE_RESULT.includes(id)) return;
  detail.shouldSwap = false;
  held.set(id, part);
  clearTimeout(beat);
  beat = null;
});

document.addEventListener("htmx:wsAfterMessage", () => {
  const { match, closed } = byId("scene").dataset;
  // Each game has its own style sheet and scripts, so a new match is a new page.
  if (closed !== undefined || (match && match !== screen.dataset.match)) location.reload();
  else catchUpSoon();
});

keepAwake(true);
