// The Liar's Dice table: a picker that cannot form an illegal bid, and the reveal.

import { all, byId, fill, isEnabled, setEnabled } from "../elements.js";
import { pause, stillness } from "../motion.js";
import { holdPurseUntil } from "../purse.js";
import { say } from "../speech.js";
import { onFrame, table } from "../table/frames.js";
import { offerHints } from "../table/hints.js";
import { tell } from "../table/moments.js";
import { onMove } from "../table/moves.js";
import { play } from "../table/sound.js";

const LIFT_MS = 1000;
const COUNT_MS = 240;
const STEPS = { fewer: -1, more: 1 };

const chosenFace = () => table.querySelector(".faces input:checked");
const quantity = () => Number(byId("quantity").value);
const chosenBid = () => chosenFace() && { quantity: quantity(), face: Number(chosenFace().value) };
const updateHint = offerHints(() => chosenBid() ?? {});

/** The server says how few of each face may be bid, so no rule of bidding is repeated here. */
function pick(wanted) {
  const [face, button] = [chosenFace(), byId("bid")];
  const least = Number(face.dataset.least);
  const most = Number(table.querySelector(".stepper").dataset.most);
  byId("quantity").value = Math.min(most, Math.max(least, wanted));
  setEnabled(byId("fewer"), quantity() > least);
  setEnabled(byId("more"), quantity() < most);
  const label = fill(button.dataset.words, { quantity: quantity(), faces: face.dataset.name });
  button.firstElementChild.textContent = label;
  updateHint();
  return label;
}

async function reveal() {
  const counting = all(".hit");
  table.classList.add("revealing");
  for (const die of counting) die.classList.add("waiting");
  say(byId("challenged").textContent);
  play("challenge");
  await pause(LIFT_MS);
  for (const [index, die] of counting.entries()) {
    die.classList.remove("waiting");
    byId("tally").textContent = index + 1;
    play("hold");
    await pause(COUNT_MS);
  }
  await pause(COUNT_MS * 2);
  table.classList.remove("revealing");
}

onFrame(({ moved }) => {
  if (chosenFace()) pick(quantity());
  if (!moved) return;
  if (byId("tally") && !stillness.matches) holdPurseUntil(reveal().then(tell));
  else tell();
});

onMove("bid", chosenBid);

table.addEventListener("change", ({ target }) => {
  if (target.name === "face") say(pick(quantity()));
});

table.addEventListener("click", ({ target }) => {
  if (target.id in STEPS && isEnabled(target)) say(pick(quantity() + STEPS[target.id]));
});
