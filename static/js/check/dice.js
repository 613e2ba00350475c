/** Each die that the record shows: its address, its face, and whether it was thrown anew. */
export function* shownDice(record) {
  const turns = record.seats.map(() => 0);
  const rolls = record.seats.map(() => 0);
  const addresses = [];
  for (const { type, seat, hold, dice } of record.moves) {
    if (type === "score") [turns[seat], rolls[seat]] = [turns[seat] + 1, 0];
    if (type !== "roll") continue;
    for (const [position, face] of dice.entries()) {
      const thrown = rolls[seat] === 0 || !hold.includes(position);
      if (thrown) addresses[position] = [seat, turns[seat], rolls[seat], position];
      yield { address: addresses[position], face, thrown };
    }
    rolls[seat] += 1;
  }
}
