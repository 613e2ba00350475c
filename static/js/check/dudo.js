// A seat that leaves or forfeits drops its round unshown, but that round still has its number.
const ENDS_A_ROUND = ["challenge", "exact", "leave", "timeout"];

/** Each die that the record shows: its address, its face, and whether it was thrown anew. */
export function* shownDice(record) {
  const endings = record.moves.filter(({ type }) => ENDS_A_ROUND.includes(type));
  for (const [round, { hands = [] }] of endings.entries()) {
    for (const [seat, hand] of hands.entries()) {
      for (const [position, face] of hand.entries()) {
        yield { address: [seat, round, 0, position], face, thrown: true };
      }
    }
  }
}
