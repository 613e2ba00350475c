// A form that has been sent shows it at once, and takes no second tap while its answer comes.

// After this the page is evidently staying: the visitor stopped it, or came back to it.
const PATIENCE_MS = 5000;

let release = null;

function hold(event) {
  const form = event.target;
  if (form.method !== "post" || form.hasAttribute("hx-post")) return;
  if (release) {
    event.preventDefault();
    event.stopImmediatePropagation();
    return;
  }
  const timer = setTimeout(() => release(), PATIENCE_MS);
  event.submitter?.classList.add("pressed");
  release = () => {
    clearTimeout(timer);
    event.submitter?.classList.remove("pressed");
    release = null;
  };
}

export const isLeaving = () => release !== null;

document.addEventListener("submit", hold, { capture: true });
addEventListener("pageshow", ({ persisted }) => persisted && release?.());
