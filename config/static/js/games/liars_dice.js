// The Liar's Dice table: a picker that cannot form an illegal bid, and the reveal.

import { pause, stillness } from "../motion.js";
import { holdPurseUntil } from "../purse.js";
import "../table/fittings.js";
import { byId, isEnabled, onFrame, onMove, setEnabled, table } from "../table/frames.js";
import { offerHints } from "../table/hints.js";
import { tell } from "../table/moments.js";
import { play } from "../table/sound.js";

const LIFT_MS = 800;
const COUNT_MS = 240;
const STEPS = { fewer: -1, more: 1 };

const chosenFace = () => table.querySelector(".faces input:checked");
const quantity = () => Number(byId("quantity").value);

const updateHint = offerHints(() => (chosenFace() ? { quantity: quantity(), face: chosenFace().value } : {}));

/** The server says how few of each face may be bid, so no rule of bidding is repeated here. */
function pick(wanted) {
  const [face, button] = [chosenFace(), byId("bid")];
  const least = Number(face.dataset.least);
  const most = Number(table.querySelector(".stepper").dataset.most);
  byId("quantity").value = Math.min(most, Math.max(least, wanted));
  setEnabled(byId("fewer"), quantity() > least);
  setEnabled(byId("more"), quantity() < most);
  button.firstElementChild.textContent = button.dataset.words
    .replace("{quantity}", quantity())
    .replace("{faces}", face.dataset.name);
  updateHint();
}

async function reveal() {
  const counting = [...table.querySelectorAll(".hit")];
  table.classList.add("revealing");
  for (const die of counting) die.classList.add("waiting");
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

onMove("bid", () => ({ quantity: quantity(), face: Number(chosenFace().value) }));

table.addEventListener("change", ({ target }) => target.name === "face" && pick(quantity()));

table.addEventListener("click", ({ target }) => {
  if (target.id in STEPS && isEnabled(target)) pick(quantity() + STEPS[target.id]);
});
