// The room's talk: the log keeps to its last line, and the field empties once its words have gone.

import { byId } from "../elements.js";
import { inRoom, onStatus } from "./status.js";

const KEPT_LINES = 100;

export const composer = byId("composer");
const listeners = [];
let sent;

/** Runs with each line that is said while the page is open. */
export const onLine = (listener) => listeners.push(listener);

export function showLastLine() {
  const log = byId("talk-log");
  while (log.children.length > KEPT_LINES) log.firstElementChild.remove();
  log.scrollTop = log.scrollHeight;
}

document.addEventListener("htmx:wsAfterMessage", ({ detail: { message } }) => {
  if (message.includes('talk-log"')) showLastLine();
  if (!message.startsWith('<div hx-swap-oob="beforeend:#talk-log"')) return;
  for (const listener of listeners) listener(byId("talk-log").lastElementChild);
});

composer.addEventListener("htmx:beforeRequest", () => (sent = composer.text.value));
composer.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.successful) composer.text.value = composer.text.value.replace(sent, "");
});

onStatus(({ talk }) => inRoom.classList.toggle("quiet", talk === undefined));
showLastLine();
