// Keeps the display from sleeping, where the browser allows: it offers this on HTTPS and localhost.

let wanted = false;
let lock = null;

async function update() {
  if (wanted && !document.hidden) {
    // A browser may refuse, as when the battery is low.
    lock ??= navigator.wakeLock?.request("screen").catch(() => null);
    return;
  }
  const held = lock;
  lock = null;
  (await held)?.release();
}

export function keepAwake(isWanted) {
  wanted = isWanted;
  update();
}

// A hidden page loses its lock, and has to ask again.
document.addEventListener("visibilitychange", update);
