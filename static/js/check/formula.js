// The fair-dice formula. It shares no code with the server.

import { hmac, sha256 } from "./sha256.js";

const UNBIASED_BELOW = 252;
const utf8 = (text) => new TextEncoder().encode(text);

export const fromHex = (hex) => Uint8Array.from(hex.match(/../g), (pair) => parseInt(pair, 16));
export const hexDigest = (bytes) => Array.from(sha256(bytes), (byte) => byte.toString(16).padStart(2, "0")).join("");

/** Gives a function from a die's address to its face. */
export function fairDice(secret, seeds) {
  const mix = hexDigest(utf8(seeds.join("\n")));
  return (seat, turn, roll, position) => {
    for (let n = 0; ; n++) {
      const digest = hmac(secret, utf8([mix, seat, turn, roll, position, n].join(":")));
      const byte = digest.find((each) => each < UNBIASED_BELOW);
      if (byte !== undefined) return 1 + (byte % 6);
    }
  };
}
