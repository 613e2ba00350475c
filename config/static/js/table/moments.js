// Tells each move: in words for a screen reader, with a sound, and with confetti where it is earned.

import { stillness } from "../motion.js";
import { byId, cues, focusPrimary, table } from "./frames.js";
import { play } from "./sound.js";

const CELEBRATED = ["win", "bonus", "five_of_a_kind"];
const COLOURS = ["#f0c05a", "#fbf7ec", "#e0574b", "#63b8f0"];
const RESULT_MS = 6000;

export function tell() {
  const { cue, spoken } = cues();
  byId("spoken").textContent = spoken;
  play(cue);
  if (CELEBRATED.includes(cue) && !stillness.matches) throwConfetti();
  if ("over" in cues()) offerNextStep();
}

function offerNextStep() {
  if (!document.querySelector("dialog[open]")) focusPrimary();
  // A player who can no longer afford the table is taken back, once they have seen the result.
  const onward = table.querySelector("[data-follow]");
  if (onward) setTimeout(() => location.assign(onward.href), RESULT_MS);
}

function throwConfetti() {
  const felt = table.querySelector(".felt");
  for (let count = 0; count < 44; count++) {
    const piece = felt.appendChild(document.createElement("i"));
    const [x, y] = [felt.clientWidth, felt.clientHeight].map((side) => (Math.random() - 0.5) * side * 0.85);
    piece.className = "confetti";
    piece.style.background = COLOURS[count % COLOURS.length];
    const flight = { translate: `${x}px ${y}px`, rotate: `${Math.random() * 3}turn`, opacity: [1, 1, 0] };
    piece.animate(flight, { duration: 1400, easing: "ease-out" }).onfinish = () => piece.remove();
  }
}
