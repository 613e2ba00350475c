/** Each die that the record shows: its address, its face, and whether it was thrown anew. */
export function* shownDice(record) {
  for (const [seat, hand] of record.end.hands.entries()) {
    for (const [roll, face] of hand.entries()) yield { address: [seat, 0, roll, 0], face, thrown: true };
  }
}
