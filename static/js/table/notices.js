// Refusals and messages float over the table, so each goes again once it can have been read.

import { all, byId } from "../elements.js";
import { onArrivalOf } from "./frames.js";

const READING_MS = 5000;
let timer;

onArrivalOf("refusal", () => {
  clearTimeout(timer);
  timer = setTimeout(() => byId("refusal").replaceChildren(), READING_MS);
});

for (const message of all(".message")) setTimeout(() => (message.hidden = true), READING_MS);
