// `data-opens="id"` opens a dialog, and `data-closes` closes the one that it is in.

document.addEventListener("click", ({ target }) => {
  const opener = target.closest("[data-opens]");
  if (opener) document.getElementById(opener.dataset.opens).showModal();
  target.closest("[data-closes]")?.closest("dialog").close();
});
