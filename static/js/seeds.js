// A seed for every match, chosen after the page has shown the commitment.

import { byId } from "./elements.js";
import { noteSittingDown } from "./seen_commitments.js";

export function randomSeed() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

document.addEventListener("submit", ({ target, submitter }) => {
  const field = target.querySelector("[data-seed]");
  if (!field) return;
  field.value = byId("own-seed")?.value.trim() || randomSeed();
  const commitment = target.querySelector("[name=commitment]");
  // A rematch that somebody else asked for has their secret, not this player's next one.
  commitment.value = submitter?.dataset.commitment ?? commitment.value;
  noteSittingDown(commitment.value, field.value);
});
