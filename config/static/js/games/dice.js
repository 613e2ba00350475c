// The Dice table. Holding is local: the server hears of it only with the next roll.

import { pause, stillness } from "../motion.js";
import "../table/fittings.js";
import { byId, cues, onFrame, onMove, setEnabled, table } from "../table/frames.js";
import { offerHints } from "../table/hints.js";
import { isForTheTable } from "../table/keys.js";
import { tell } from "../table/moments.js";
import { play } from "../table/sound.js";

// As long as the tumble. It also keeps a double tap from spending two rolls.
const SETTLE_MS = 400;
const ARROWS = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };

const all = (selector) => [...table.querySelectorAll(selector)];
const held = () => all(".throw input:checked").map((box) => Number(box.value));
const currentThrow = () => table.querySelector(".throw")?.dataset.throw;

let shownThrow = currentThrow();
let settling = false;
let zeroBox;

function labelRollButton() {
  const button = byId("roll");
  if (!button || "idle" in button.dataset) return;
  const labels = JSON.parse(button.dataset.labels);
  const allHeld = held().length === all(".throw input").length;
  button.firstElementChild.textContent = labels[held().length] ?? labels[0];
  button.classList.toggle("all-held", allHeld);
  setEnabled(button, !allHeld && !settling);
}

function tumble() {
  for (const die of all(".throw input:not(:checked) ~ .die")) {
    die.classList.add("tumbling");
    die.onanimationend = () => die.classList.remove("tumbling");
  }
}

async function letDiceSettle() {
  settling = true;
  await pause(stillness.matches ? SETTLE_MS / 2 : SETTLE_MS);
  settling = false;
  labelRollButton();
}

function showCard(seat) {
  table.dataset.shownSeat = seat;
  for (const button of all("[data-shows]")) {
    button.setAttribute("aria-pressed", button.dataset.shows === seat);
  }
}

function askAboutZero({ box, name }) {
  const title = byId("zero-title");
  zeroBox = box;
  title.textContent = title.dataset.words.replace("{box}", name);
  byId("zero-dialog").showModal();
}

const ownSeat = table.dataset.shownSeat;

onFrame(({ moved }) => {
  const thrown = currentThrow() !== shownThrow;
  shownThrow = currentThrow();
  if (thrown) byId("zero-dialog").close();
  if (thrown && table.querySelector(".throw:not(.spent)")) {
    tumble();
    if ("yourMove" in cues()) letDiceSettle();
  }
  showCard(thrown && "yourMove" in cues() ? ownSeat : table.dataset.shownSeat);
  labelRollButton();
  if (moved) tell();
});

offerHints();

onMove("roll", () => {
  tumble();
  return { hold: held() };
});
onMove("score", (button) => (button.id === "confirm-zero" ? { category: zeroBox } : {}));

table.addEventListener("change", ({ target }) => {
  if (!target.closest(".throw")) return;
  play("hold");
  labelRollButton();
});

table.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.dataset.box) askAboutZero(button.dataset);
  if (button?.dataset.shows) showCard(button.dataset.shows);
});

document.addEventListener("keydown", (event) => {
  const offers = all(".offer");
  const at = offers.indexOf(document.activeElement);
  if (event.key.toLowerCase() === "s" && isForTheTable(event)) {
    offers.toSorted((a, b) => b.textContent - a.textContent)[0]?.focus();
  } else if (at >= 0 && event.key in ARROWS) {
    event.preventDefault();
    offers.at((at + ARROWS[event.key]) % offers.length).focus();
  }
});
