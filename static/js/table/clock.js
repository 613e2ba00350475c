// Counts down from the time that the server said was left. It decides nothing.

import { byId, fill } from "../elements.js";
import { say } from "../speech.js";
import { cues, onFrame } from "./frames.js";
import { play } from "./sound.js";

const WARNING_SECONDS = 10;
const URGENT_SECONDS = 5;
const DAY = 24 * 60 * 60;
const UNITS = [["day", DAY], ["hour", 60 * 60], ["minute", 60]];
const clock = byId("clock");
let deadline, whole;

/** A clock over days counts in its largest unit, such as "2d", until its last two minutes. */
function inFewLetters(left) {
  const [unit, seconds] = UNITS.find(([, seconds]) => left >= 2 * seconds + 1) ?? [];
  if (!unit) return String(Math.ceil(left));
  const style = { style: "unit", unit, unitDisplay: "narrow" };
  return Math.round(left / seconds).toLocaleString(document.documentElement.lang, style);
}

function draw() {
  const left = whole ? Math.max(0, (deadline - performance.now()) / 1000) : 0;
  const text = !whole ? "" : whole > DAY ? inFewLetters(left) : String(Math.ceil(left));
  const urgent = whole > 0 && left <= URGENT_SECONDS;
  clock.style.setProperty("--left", whole && Math.min(1, left / whole));
  clock.classList.toggle("urgent", urgent);
  if (text === clock.textContent) return;
  clock.textContent = text;
  if (!("yourMove" in cues())) return;
  if (urgent) play("tick");
  if (Number(text) === WARNING_SECONDS) say(fill(clock.dataset.warning, { seconds: text }));
}

onFrame(({ stamp }) => {
  whole = Number(stamp.clock);
  deadline = performance.now() + stamp.dueIn * 1000;
  draw();
});
setInterval(draw, 100);
