// Shows what a match has earned, one thing at a time, once its reveal has had time to play.

const AFTER_MS = 3000;
const SHOWN_MS = 3000;

const place = document.getElementById("earned");
const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));
let showing = false;

async function showAll() {
  if (showing || !place.firstElementChild) return;
  showing = true;
  await pause(AFTER_MS);
  for (let next; (next = place.firstElementChild); next.remove()) {
    next.hidden = false;
    await pause(SHOWN_MS);
  }
  showing = false;
}

new MutationObserver(showAll).observe(place, { childList: true });
showAll();
