// Takes frames in. The other table modules listen here.

import { send } from "../connection.js";
import { byId } from "../elements.js";

const OVERDUE_MS = 3000;

export const table = byId("table");
export const cues = () => byId("cues").firstElementChild.dataset;

const stamp = () => byId("stamp").dataset;
const versionOf = (message) => message.match(/^<div id="stamp" data-version="(\d+)"/)?.[1];
const isDeal = (message) => message.startsWith('<i id="dealt"');
const listeners = [];
let overdueTimer, justConnected;

let version = Number(stamp().version);
export const shownVersion = () => version;

/**
 * Runs now and after each frame. `moved` is true when the frame brought a new move, and `dealt`
 * when it brought the next round, which is another match.
 */
export function onFrame(listener) {
  listeners.push(listener);
  listener({ moved: false, dealt: false, stamp: stamp() });
}

/** Runs just before the next round takes the place of the one that is shown. */
export function beforeDeal(listener) {
  document.addEventListener("htmx:wsBeforeMessage", ({ detail }) => isDeal(detail.message) && listener());
}

/** Runs after each message of the socket that holds the element with this id. */
export function onArrivalOf(id, listener) {
  document.addEventListener("htmx:wsAfterMessage", ({ detail }) => {
    if (detail.message.includes(` id="${id}"`)) listener(detail.message);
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

onArrivalOf("stamp", (message) => {
  const dealt = isDeal(message);
  const moved = !dealt && Number(stamp().version) > version;
  version = Number(stamp().version);
  if (moved || dealt) table.classList.toggle("live", moved);
  for (const listener of listeners) listener({ moved, dealt, stamp: stamp() });
  expectFrameBy(stamp().dueIn);
});
