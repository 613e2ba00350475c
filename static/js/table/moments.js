// Tells each move: in words for a screen reader, with a sound, and with a flourish if it is earned.

import { say } from "../speech.js";
import { throwConfetti } from "./confetti.js";
import { focusPrimary } from "./focus.js";
import { cues, onFrame, table } from "./frames.js";
import { returnIfShort } from "./shortfall.js";
import { play } from "./sound.js";

const BANNER_MS = 1800;

export function tell() {
  const { cue, spoken } = cues();
  say(spoken);
  play(cue);
  celebrate(cue);
  if ("over" in cues()) offerNextStep();
}

/** A game earns a cue its flourish by giving it a banner. */
function celebrate(cue) {
  const banner = table.querySelector(`[data-moment="${cue}"]`);
  if (banner || cue === "win") throwConfetti();
  if (!banner) return;
  banner.hidden = false;
  setTimeout(() => (banner.hidden = true), BANNER_MS);
}

function offerNextStep() {
  if (!document.querySelector("dialog[open]")) focusPrimary();
  returnIfShort();
}

// A screen reader hears only changes, so the opening position is said once the page is up.
document.addEventListener("htmx:wsOpen", () => say(cues().spoken), { once: true });
onFrame(({ dealt }) => dealt && say(cues().spoken));
