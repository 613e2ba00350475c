// Adds this round to the sitting's earlier ones, and shows the total on the result.

import { byId } from "../elements.js";
import { cues, onFrame } from "./frames.js";

const line = Object.assign(document.createElement("p"), { id: "sitting", className: "note" });
const signed = new Intl.NumberFormat(document.documentElement.lang, { signDisplay: "exceptZero" });

onFrame(() => {
  const [{ earlier, words }, points] = [byId("dealt").dataset, document.querySelector(".result .points")];
  if (!(words && points && "over" in cues())) return;
  const total = signed.format(Number(earlier) + Number(cues().change));
  line.textContent = words.replace("{total}", total.replace("-", "−"));
  points.after(line);
});
