// Asks for the seat's own lessons once the match is over. A frame is shared, so it cannot bring them.

import { send } from "../connection.js";
import { byId } from "../elements.js";
import { cues, onFrame } from "./frames.js";

// If they do not come, it asks again with the next frame, such as that of a new connection.
onFrame(() => {
  if ("over" in cues() && byId("lessons")?.childElementCount === 0) send({ type: "lessons" });
});
