// Keeps the page's socket alive. htmx reconnects one that closes; this finds one that went silent.

import { byId } from "./elements.js";
import { isLeaving } from "./forms.js";

const PING_MS = 4000;
// The others at the table know of this player's presence by these, so they never stop altogether.
const LONGEST_BETWEEN_PINGS_MS = 20000;
const SILENCE_MS = 10000;
const GRACE_MS = 700;
const ACCESS_ENDED = 4401;

const banner = byId("offline");
let socket, wrapper, bannerTimer;
let heardAt = performance.now();
let pingedAt = heardAt;

export function send(message) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

function showBannerSoon() {
  // The grace keeps it from flashing as the page is left.
  bannerTimer ??= setTimeout(() => (banner.hidden = false), GRACE_MS);
}

function reconnect() {
  showBannerSoon();
  wrapper?.reconnect();
}

htmx.config.wsReconnectDelay = (tries) => Math.min(300 * 2 ** tries, 3000) * (0.5 + Math.random());

htmx.createWebSocket = (url) => {
  if (socket) {
    // A dead socket may take minutes to close, and must not start a reconnection of its own then.
    socket.onclose = null;
    socket.close();
  }
  heardAt = performance.now();
  return (socket = new WebSocket(url));
};

document.addEventListener("htmx:wsOpen", (event) => (wrapper = event.detail.socketWrapper));

document.addEventListener("htmx:wsBeforeMessage", () => {
  heardAt = performance.now();
  clearTimeout(bannerTimer);
  bannerTimer = undefined;
  banner.hidden = true;
});

// Every connection brings everything. What is already shown stays, with its focus and state.
document.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
  const digest = detail.fragment.firstElementChild?.dataset.digest;
  if (digest && digest === detail.target.dataset.digest) detail.shouldSwap = false;
});

document.addEventListener("htmx:wsClose", ({ detail }) => {
  if (detail.event.code !== ACCESS_ENDED) return showBannerSoon();
  // The form that ended the session may be this page's own, and a reload would cancel its answer.
  if (!isLeaving()) setTimeout(() => location.reload(), GRACE_MS);
});

addEventListener("offline", () => socket && showBannerSoon());
addEventListener("online", reconnect);

// A hidden tab's timers are slowed, so its silence proves nothing.
document.addEventListener("visibilitychange", () => {
  heardAt = performance.now();
  if (!document.hidden) send({ type: "sync" });
});

setInterval(() => {
  const now = performance.now();
  if (!socket) return;
  if (!document.hidden && now - heardAt > SILENCE_MS) return reconnect();
  if (now - heardAt < PING_MS && now - pingedAt < LONGEST_BETWEEN_PINGS_MS) return;
  pingedAt = now;
  send({ type: "ping" });
}, PING_MS);
