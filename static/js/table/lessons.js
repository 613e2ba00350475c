// Fetches the seat's own lessons once the match is over. A frame is shared, so it cannot bring them.

import { byId } from "../elements.js";
import { cues, onFrame } from "./frames.js";

const lessons = byId("lessons");
let asking = false;

// A request that failed is made again with the next frame, such as that of a new connection.
onFrame(() => {
  if (!lessons || !("over" in cues()) || asking || lessons.firstElementChild) return;
  asking = true;
  htmx
    .ajax("GET", "lessons/", { source: lessons, target: lessons })
    .catch(() => {})
    .finally(() => (asking = false));
});
