// What this browser saw of each match's commitment, kept so that the check need not trust the hall.

const KEY = "dicehall.sightings";
const PENDING = "dicehall.sitting-down";
const KEPT = 300;

function load(storage, key) {
  try {
    return JSON.parse(window[storage].getItem(key));
  } catch {
    return null;
  }
}

function save(storage, key, value) {
  try {
    window[storage].setItem(key, JSON.stringify(value));
  } catch {
    // With storage blocked, the check says that it has nothing to compare with.
  }
}

export const sightingOf = (match) => (load("localStorage", KEY) ?? {})[match] ?? {};

/** The match has no id yet, so this waits for the page that the form leads to. */
export const noteSittingDown = (commitment, seed) => save("sessionStorage", PENDING, { commitment, seed });

const pending = load("sessionStorage", PENDING);
save("sessionStorage", PENDING, null);

const { match, commitment } = document.querySelector("[data-match]")?.dataset ?? {};
if (match) {
  // With a message on the page, the form was refused and this is some other match.
  const sent = document.querySelector(".message:not([data-lasting])") ? null : pending;
  const earlier = sightingOf(match);
  const sighting = { atTable: earlier.atTable ?? commitment, sent: sent ?? earlier.sent };
  const all = Object.entries({ ...load("localStorage", KEY), [match]: sighting });
  save("localStorage", KEY, Object.fromEntries(all.slice(-KEPT)));
}
