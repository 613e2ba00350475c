// Keeps the figures on the console's front page current, and says so when it cannot.

const REFRESH_MS = 15000;
const PATIENCE_MS = 10000;
const overview = document.getElementById("overview");
const staleNotice = document.getElementById("stale");

// Replaces only what differs, so that the focus, a selection and a scrolled table all stay.
function update(shown, fresh) {
  if (shown.isEqualNode(fresh)) return;
  const sameShape = shown.hasChildNodes() && shown.nodeName === fresh.nodeName
    && shown.childNodes.length === fresh.childNodes.length;
  if (!sameShape) return shown.replaceWith(fresh);
  for (const name of shown.getAttributeNames()) if (!fresh.hasAttribute(name)) shown.removeAttribute(name);
  for (const { name, value } of fresh.attributes) shown.setAttribute(name, value);
  [...fresh.childNodes].forEach((child, index) => update(shown.childNodes[index], child));
}

async function fetchOverview() {
  const response = await fetch(location.href, { signal: AbortSignal.timeout(PATIENCE_MS) });
  return new DOMParser().parseFromString(await response.text(), "text/html").getElementById("overview");
}

async function refresh() {
  if (document.hidden) return;
  const fresh = await fetchOverview().catch(() => null);
  staleNotice.hidden = Boolean(fresh);
  if (!fresh) return;
  fresh.querySelector("details").open = overview.querySelector("details").open;
  update(overview, fresh);
}

if (overview) {
  setInterval(refresh, REFRESH_MS);
  document.addEventListener("visibilitychange", refresh);
}
