// A phone stays awake while its match is being played.

import { keepAwake } from "../wake_lock.js";
import { cues, onFrame } from "./frames.js";

// A match with no clock may be left open on the table all night.
const ABANDONED_MS = 10 * 60 * 1000;
let timer;

onFrame(() => {
  keepAwake(!("over" in cues()));
  clearTimeout(timer);
  timer = setTimeout(() => keepAwake(false), ABANDONED_MS);
});
