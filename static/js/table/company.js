// The other people at a table: whether they are connected, and what they say.

import { send } from "../connection.js";
import { all, byId } from "../elements.js";
import { cues, onArrivalOf, onFrame, table } from "./frames.js";
import { prefers } from "./preferences.js";

const GRACE_MS = 1500;
const AWAY_MS = 25000;
const BUBBLE_MS = 3000;
const seenAt = new Map();
const openedAt = performance.now();

function stateAfter(silence) {
  if (silence < GRACE_MS) return "connected";
  // Nobody is expected back at a match that has ended.
  if ("over" in cues()) return "left";
  return silence < AWAY_MS ? "reconnecting" : "away";
}

function showPresence() {
  const connected = byId("presence").dataset.connected?.split(" ") ?? [];
  for (const badge of all("[data-presence]")) {
    const { seat } = badge.closest("[data-seat]").dataset;
    if (connected.includes(seat)) seenAt.set(seat, performance.now());
    const silence = performance.now() - (seenAt.get(seat) ?? openedAt);
    const state = stateAfter(silence);
    if (badge.dataset.presence === state) continue;
    badge.dataset.presence = state;
    badge.firstElementChild.textContent = byId("company").dataset[state];
  }
}

function showReaction() {
  if (!prefers("reactions")) return;
  const bubble = byId("company").appendChild(document.createElement("p"));
  bubble.append(...byId("reaction").childNodes);
  setTimeout(() => bubble.remove(), BUBBLE_MS);
}

if (byId("company")) {
  onFrame(showPresence);
  setInterval(showPresence, 500);
  onArrivalOf("reaction", showReaction);
  table.addEventListener("click", ({ target }) => {
    const reaction = target.closest("[data-reaction]")?.dataset.reaction;
    if (reaction) send({ type: "react", reaction });
  });
}
