// A seed for every match, chosen after the page has shown the commitment.

import { byId } from "./elements.js";
import { noteSittingDown } from "./seen_commitments.js";

export function randomSeed() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Fills in the seed of a form that is about to be sent, and returns it with its commitment. */
export function chooseSeed(form, submitter) {
  const [seed, commitment] = [form.querySelector("[data-seed]"), form.querySelector("[name=commitment]")];
  seed.value = byId("own-seed")?.value.trim() || randomSeed();
  // A rematch that somebody else asked for has their secret, not this player's next one.
  commitment.value = submitter?.dataset.commitment ?? commitment.value;
  return { commitment: commitment.value, seed: seed.value };
}

document.addEventListener("submit", ({ target, submitter }) => {
  if (!target.querySelector("[data-seed]")) return;
  const { commitment, seed } = chooseSeed(target, submitter);
  noteSittingDown(commitment, seed);
});
