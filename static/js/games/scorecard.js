// The scorecard of Dice: whose card is shown, the keys that walk it, and the question about a zero.

import { all, byId, fill } from "../elements.js";
import { showCard } from "../table/cards.js";
import { onFrame, table } from "../table/frames.js";
import { isForTheTable, keyOf } from "../table/keys.js";
import { onMove } from "../table/moves.js";

const ARROWS = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };
const ownSeat = table.dataset.shownSeat;
let zeroBox;

export const turnToOwnCard = () => showCard(ownSeat);

function askAboutZero({ box, name }) {
  const title = byId("zero-title");
  zeroBox = box;
  title.textContent = fill(title.dataset.words, { box: name });
  byId("zero-dialog").showModal();
}

function focusBestOffer() {
  turnToOwnCard();
  const [best] = all(".offer").sort((one, other) => other.textContent - one.textContent);
  best?.focus();
}

onFrame(({ dealt }) => (dealt ? turnToOwnCard() : showCard()));

onMove("score", (button) => {
  if (button.id !== "confirm-zero") return {};
  byId(`box-${zeroBox}`).classList.add("pressed");
  return { category: zeroBox };
});

table.addEventListener("click", ({ target }) => {
  const zero = target.closest("[data-box]");
  if (zero) askAboutZero(zero.dataset);
});

document.addEventListener("keydown", (event) => {
  const offers = all(".offer");
  const at = offers.indexOf(document.activeElement);
  if (keyOf(event) === "s" && isForTheTable(event)) {
    focusBestOffer();
  } else if (at >= 0 && event.key in ARROWS) {
    event.preventDefault();
    offers.at((at + ARROWS[event.key]) % offers.length).focus();
  }
});
