// Finding the page's elements, and filling in the words that the server left on them.

export const byId = (id) => document.getElementById(id);

export const all = (selector) => [...document.querySelectorAll(selector)];

/** Words are translated on the server, with a `{name}` where only the browser knows the value. */
export const fill = (words, values) => words.replace(/\{(\w+)\}/g, (_, name) => values[name]);

/** Unlike `disabled`, this lets a button keep the focus. */
export const setEnabled = (button, enabled) => button.setAttribute("aria-disabled", !enabled);

export const isEnabled = (button) => button.getAttribute("aria-disabled") !== "true";
