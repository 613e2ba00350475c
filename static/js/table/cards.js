// A small screen shows one seat's card at a time, at a table and in a replay.

import { all, byId } from "../elements.js";

export function showCard(seat = byId("table").dataset.shownSeat) {
  byId("table").dataset.shownSeat = seat;
  for (const button of all("[data-shows]")) {
    button.setAttribute("aria-pressed", button.dataset.shows === seat);
  }
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-shows]");
  if (button) showCard(button.dataset.shows);
});
