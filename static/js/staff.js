// Keeps the figures on the console's front page current.

const REFRESH_MS = 15000;
const overview = document.getElementById("overview");

async function refresh() {
  if (document.hidden || overview.contains(document.activeElement)) return;
  const response = await fetch(location.href).catch(() => null);
  const page = new DOMParser().parseFromString((await response?.text()) ?? "", "text/html");
  const fresh = page.getElementById("overview");
  overview.classList.toggle("stale", !fresh);
  if (!fresh) return;
  fresh.querySelector("details").open = overview.querySelector("details").open;
  overview.replaceChildren(...fresh.childNodes);
}

if (overview) setInterval(refresh, REFRESH_MS);
