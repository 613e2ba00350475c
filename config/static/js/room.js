// A table that is still filling. The socket says that it has changed, and htmx fetches it again.

const byId = (id) => document.getElementById(id);

function catchUp() {
  const version = Number(byId("room-version").dataset.version);
  if (version > Number(byId("room").dataset.version)) htmx.trigger(byId("room"), "changed");
  if (byId("share")) byId("share").hidden = !navigator.share;
}

async function copyLink(button) {
  byId("link").select();
  // The clipboard API exists only on HTTPS and localhost, and friends on a LAN have neither.
  if (navigator.clipboard) await navigator.clipboard.writeText(byId("link").value);
  else document.execCommand("copy");
  button.textContent = button.dataset.done;
}

document.addEventListener("htmx:wsAfterMessage", catchUp);
// Another change may have come while one was being fetched.
document.addEventListener("htmx:afterSettle", catchUp);

document.addEventListener("click", ({ target }) => {
  if (target.id === "copy") copyLink(target);
  // Closing the share sheet counts as an error.
  if (target.id === "share") navigator.share({ url: byId("link").value }).catch(() => {});
});
