// The live region: what a screen reader says when the table changes.

import { byId } from "./elements.js";

/** A new node each time, so that the same words twice are spoken twice. */
export const say = (words) => byId("spoken").replaceChildren(words);
