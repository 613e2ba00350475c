// Calls a player back from another tab when it is their move.

import { cues, onFrame, table } from "./frames.js";
import { play } from "./sound.js";

const title = document.title;
let wasYourMove = false;

function call() {
  const yourMove = "yourMove" in cues();
  document.title = yourMove && document.hidden ? `● ${table.dataset.call} · ${title}` : title;
  if (yourMove && !wasYourMove && document.hidden) play("your_move");
  wasYourMove = yourMove;
}

onFrame(call);
document.addEventListener("visibilitychange", call);
