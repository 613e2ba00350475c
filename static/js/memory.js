// What this browser remembers. Where storage is blocked or full it forgets, and play goes on.

function memory(storage) {
  return {
    recall(name) {
      try {
        return JSON.parse(window[storage].getItem(`dicehall.${name}`));
      } catch {
        return null;
      }
    },
    keep(name, value) {
      try {
        window[storage].setItem(`dicehall.${name}`, JSON.stringify(value));
      } catch {
        // Every reader already copes with finding nothing.
      }
    },
  };
}

export const browser = memory("localStorage");
export const tab = memory("sessionStorage");
