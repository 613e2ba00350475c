// Takes frames in and sends moves out. The other table modules listen here.

import { send } from "../connection.js";

const REFUSAL_MS = 4000;
const OVERDUE_MS = 3000;

export const byId = (id) => document.getElementById(id);
export const table = byId("table");
export const cues = () => byId("cues").firstElementChild.dataset;

const stamp = () => byId("stamp").dataset;
const listeners = [];
let version = Number(stamp().version);
let awaitingAnswer = false;
let focusedId, overdueTimer, refusalTimer;

/** Runs now and after each frame. `moved` is true when the frame brought a new move. */
export function onFrame(listener) {
  listeners.push(listener);
  listener({ moved: false, stamp: stamp() });
}

/** Lets a game add what is chosen locally, such as the held dice, to a move of this type. */
export function onMove(type, complete) {
  table.addEventListener("htmx:wsConfigSend", ({ target, detail }) => {
    if (detail.parameters.type === type && maySend(target)) {
      Object.assign(detail.parameters, complete(target));
    }
  });
}

export function setEnabled(button, enabled) {
  button.setAttribute("aria-disabled", !enabled);
}

export const isEnabled = (element) => element.getAttribute("aria-disabled") !== "true";

export function focusPrimary() {
  table.querySelector("[data-primary]")?.focus({ preventScroll: true });
}

// A second tap before the answer would only be refused as stale.
const maySend = (button) => isEnabled(button) && !awaitingAnswer;

document.addEventListener("htmx:wsConfigSend", (event) => {
  if (!maySend(event.target)) return event.preventDefault();
  event.detail.messageBody = JSON.stringify({ ...event.detail.parameters, version });
  awaitingAnswer = true;
  byId("refusal").replaceChildren();
});

const versionOf = (message) => message.match(/^<div id="stamp" data-version="(\d+)"/)?.[1];

document.addEventListener("htmx:wsBeforeMessage", (event) => {
  if (Number(versionOf(event.detail.message)) < version) event.preventDefault();
  focusedId = document.activeElement?.id;
});

document.addEventListener("htmx:wsAfterMessage", ({ detail: { message } }) => {
  if (message.includes('id="refusal"')) showRefusal();
  if (versionOf(message)) tellListeners();
  if (focusedId && !document.activeElement?.id) restoreFocus();
});

function tellListeners() {
  const moved = Number(stamp().version) > version;
  version = Number(stamp().version);
  awaitingAnswer = false;
  if (moved) table.classList.add("live");
  for (const listener of listeners) listener({ moved, stamp: stamp() });
  expectFrameBy(stamp().dueIn);
}

function showRefusal() {
  awaitingAnswer = false;
  clearTimeout(refusalTimer);
  refusalTimer = setTimeout(() => byId("refusal").replaceChildren(), REFUSAL_MS);
}

function restoreFocus() {
  byId(focusedId)?.focus({ preventScroll: true });
  if (document.activeElement === document.body) focusPrimary();
}

/** Something always happens by the deadline, so silence after it means that a frame was lost. */
function expectFrameBy(dueIn) {
  clearTimeout(overdueTimer);
  if (dueIn) overdueTimer = setTimeout(() => send({ type: "sync" }), dueIn * 1000 + OVERDUE_MS);
}
