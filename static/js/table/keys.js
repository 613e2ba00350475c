// A key presses the control whose `data-key` names it.

import { prefers } from "./preferences.js";

// On most keyboards + needs Shift, and = is the same key without it.
const SAME_KEY = { "=": "+" };

export function isForTheTable(event) {
  const modified = event.ctrlKey || event.metaKey || event.altKey;
  return prefers("keys") && !modified && !document.querySelector("dialog[open]");
}

document.addEventListener("keydown", (event) => {
  if (event.repeat || !isForTheTable(event)) return;
  const key = SAME_KEY[event.key] ?? event.key.toLowerCase();
  const control = document.querySelector(`[data-key="${CSS.escape(key)}"]:not([hidden])`);
  if (!control) return;
  event.preventDefault();
  control.click();
});
