// A table that is still filling. The socket says that it has changed, and htmx fetches it again.

import { byId } from "./elements.js";

function catchUp() {
  const [room, latest] = [byId("room"), byId("room-version")];
  if (Number(latest.dataset.version) > Number(room.dataset.version)) htmx.trigger(room, "changed");
}

document.addEventListener("htmx:wsAfterMessage", catchUp);
// Another change may have come while one was being fetched.
document.addEventListener("htmx:afterSettle", catchUp);
