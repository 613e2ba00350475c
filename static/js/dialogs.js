// `data-opens="id"` opens a dialog, and `data-closes` closes the one that it is in.

import { byId } from "./elements.js";
import "./slips.js";

document.addEventListener("click", ({ target }) => {
  const opener = target.closest("[data-opens]");
  if (opener) byId(opener.dataset.opens).showModal();
  target.closest("[data-closes]")?.closest("dialog").close();
});
