// The fair-dice formula, on the browser's own cryptography. It shares no code with the server.

const UNBIASED_BELOW = 252;
const utf8 = (text) => new TextEncoder().encode(text);

export const fromHex = (hex) => Uint8Array.from(hex.match(/../g), (pair) => parseInt(pair, 16));

export async function sha256(bytes) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Gives a function from a die's address to its face. */
export async function fairDice(secret, seeds) {
  const mix = await sha256(utf8(seeds.join("\n")));
  const key = await crypto.subtle.importKey("raw", secret, { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
  return async (seat, turn, roll, position) => {
    for (let n = 0; ; n++) {
      const digest = await crypto.subtle.sign("HMAC", key, utf8([mix, seat, turn, roll, position, n].join(":")));
      const byte = new Uint8Array(digest).find((each) => each < UNBIASED_BELOW);
      if (byte !== undefined) return 1 + (byte % 6);
    }
  };
}
