// Adds this round to the sitting's earlier ones, and shows the total on the result.

import { byId } from "../elements.js";
import { cues, onFrame } from "./frames.js";

const line = byId("sitting");
const signed = new Intl.NumberFormat(document.documentElement.lang, { signDisplay: "exceptZero" });

function show() {
  const points = document.querySelector(".result .points");
  if (!(points && "over" in cues())) return;
  const total = signed.format(Number(line.dataset.earlier) + Number(cues().change));
  line.textContent = line.dataset.words.replace("{total}", total.replace("-", "−"));
  line.hidden = false;
  points.after(line);
}

if (line) onFrame(show);
