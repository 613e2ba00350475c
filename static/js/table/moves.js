// Sends moves out, one at a time. The button that sent one stays pressed until the answer.

import { all, byId, isEnabled } from "../elements.js";
import { onArrivalOf, onFrame, shownVersion } from "./frames.js";

const completions = {};
let awaitingAnswer = false;

/** Lets a game add what is chosen locally, such as the held dice, to a move of this type. */
export function onMove(type, complete) {
  completions[type] = complete;
}

function release() {
  awaitingAnswer = false;
  for (const button of all(".pressed:is([ws-send], .offer)")) button.classList.remove("pressed");
}

document.addEventListener("htmx:wsConfigSend", (event) => {
  const { target: button, detail } = event;
  // A second tap before the answer would only be refused as stale.
  if (awaitingAnswer || !isEnabled(button)) return event.preventDefault();
  const chosen = completions[detail.parameters.type]?.(button);
  detail.messageBody = JSON.stringify({ ...detail.parameters, ...chosen, version: shownVersion() });
  awaitingAnswer = true;
  button.classList.add("pressed");
  byId("refusal").replaceChildren();
});

onFrame(release);
onArrivalOf("refusal", release);
