/** Each die that the record shows: its address, its face, and whether it was thrown anew. */
export function* shownDice(record) {
  for (const shown of [record.end, ...record.moves]) {
    for (const [seat, hand] of (shown.hands ?? []).entries()) {
      for (const [position, face] of hand.entries()) {
        yield { address: [seat, 0, 0, position], face, thrown: shown === record.end };
      }
    }
  }
}
