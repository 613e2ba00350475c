// What scripts that animate have in common.

export const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));
