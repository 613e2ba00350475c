// In practice, the coach's advice on request. It goes when the position changes.

import { byId, onFrame } from "./frames.js";

/** `chosen` gives what the player has picked so far. Returns a function that updates an open hint. */
export function offerHints(chosen = () => ({})) {
  const [button, hint] = [byId("ask"), byId("hint")];
  if (!button) return () => {};
  const address = () => `hint/?${new URLSearchParams(chosen())}`;
  // A request that the next one replaces counts as failed.
  const ask = () => htmx.ajax("GET", address(), { source: hint, target: hint }).catch(() => {});
  button.addEventListener("click", () => (hint.firstChild ? hint.replaceChildren() : ask()));
  onFrame(({ moved }) => moved && hint.replaceChildren());
  return () => hint.firstChild && ask();
}
