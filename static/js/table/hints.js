// In practice, the coach's advice on request. It goes when it is tapped or the position changes.

import { byId } from "../elements.js";
import { onFrame } from "./frames.js";

/** `chosen` gives what the player has picked so far. Returns a function that updates an open hint. */
export function offerHints(chosen = () => ({})) {
  const [button, hint] = [byId("ask"), byId("hint")];
  if (!button) return () => {};
  const address = () => `hint/?${new URLSearchParams(chosen())}`;
  // A request that the next one replaces counts as failed.
  const ask = () => htmx.ajax("GET", address(), { source: hint, target: hint }).catch(() => {});

  function close() {
    // An answer that is still on its way would be about the old position.
    htmx.trigger(hint, "htmx:abort");
    hint.replaceChildren();
  }

  button.addEventListener("click", () => (hint.firstChild ? close() : ask()));
  hint.addEventListener("click", close);
  onFrame(({ moved }) => moved && close());
  return () => hint.firstChild && ask();
}
