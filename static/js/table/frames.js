// Takes frames in. The other table modules listen here.

import { send } from "../connection.js";
import { byId } from "../elements.js";

const OVERDUE_MS = 3000;

export const table = byId("table");
export const cues = () => byId("cues").firstElementChild.dataset;

const stamp = () => byId("stamp").dataset;
const versionOf = (message) => message.match(/^<div id="stamp" data-version="(\d+)"/)?.[1];
const listeners = [];
let overdueTimer, justConnected;

export let version = Number(stamp().version);

/** Runs now and after each frame. `moved` is true when the frame brought a new move. */
export function onFrame(listener) {
  listeners.push(listener);
  listener({ moved: false, stamp: stamp() });
}

/** Runs after each message of the socket that holds the element with this id. */
export function onArrivalOf(id, listener) {
  document.addEventListener("htmx:wsAfterMessage", ({ detail }) => {
    if (detail.message.includes(` id="${id}"`)) listener();
  });
}

/** Something always happens by the deadline, so silence after it means that a frame was lost. */
function expectFrameBy(dueIn) {
  clearTimeout(overdueTimer);
  if (dueIn) overdueTimer = setTimeout(() => send({ type: "sync" }), dueIn * 1000 + OVERDUE_MS);
}

document.addEventListener("htmx:wsOpen", () => (justConnected = true));

document.addEventListener("htmx:wsBeforeMessage", (event) => {
  const outdated = Number(versionOf(event.detail.message)) < version;
  if (outdated) event.preventDefault();
  // A connection starts with the match as it is stored, so a backup has been restored.
  if (outdated && justConnected) location.reload();
  justConnected = false;
});

onArrivalOf("stamp", () => {
  const moved = Number(stamp().version) > version;
  version = Number(stamp().version);
  if (moved) table.classList.add("live");
  for (const listener of listeners) listener({ moved, stamp: stamp() });
  expectFrameBy(stamp().dueIn);
});
