// What this browser saw of each match's commitment, kept so that the check need not trust the hall.

import { browser, tab } from "./memory.js";

const KEPT = 300;

export const sightingOf = (match) => browser.recall("sightings")?.[match] ?? {};

/** The match has no id yet, so this waits for the page that the form leads to. */
export const noteSittingDown = (commitment, seed) => tab.keep("sitting-down", { commitment, seed });

/** For a seed that the hall has agreed to use in the match that gets this commitment. */
export function noteSeedAhead(commitment, seed) {
  const seeds = Object.entries({ ...browser.recall("seeds-ahead"), [commitment]: seed });
  browser.keep("seeds-ahead", Object.fromEntries(seeds.slice(-KEPT)));
}

function sentAhead(commitment) {
  const seed = browser.recall("seeds-ahead")?.[commitment];
  return seed && { commitment, seed };
}

/** `sent` is the commitment and the seed with which this browser sat down, if it did. */
export function noteSighting({ match, commitment }, sent) {
  const earlier = sightingOf(match);
  const sighting = { atTable: earlier.atTable ?? commitment, sent: sent ?? earlier.sent ?? sentAhead(commitment) };
  const sightings = Object.entries({ ...browser.recall("sightings"), [match]: sighting });
  browser.keep("sightings", Object.fromEntries(sightings.slice(-KEPT)));
}

const seal = document.querySelector("[data-match]");
// With a message on the page, the form was refused and this is some other match.
const wasRefused = document.querySelector(".message:not([data-lasting])");
if (seal) noteSighting(seal.dataset, wasRefused ? null : tab.recall("sitting-down"));
tab.keep("sitting-down", null);
