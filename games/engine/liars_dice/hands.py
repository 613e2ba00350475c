"""Every hand that a seat could hold, so that a strategy can be worked out for all at once."""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import cache
from itertools import product

import numpy as np

from games.engine.contract import FACES, Faces, Floats
from games.engine.liars_dice.bids import HAND_SIZE, WILD, Bid
from games.engine.liars_dice.rules import Move

Bidding = tuple[Bid, ...]
#: How often each hand makes each move. A move that no hand makes may be left out.
Mix = Mapping[Move, Floats]
Strategy = Callable[[Bidding], Mix]


class Hands:
    """The hands of so many dice. Every array here has one row for each, in one order."""

    def __init__(self, size: int) -> None:
        ways = Counter(tuple(sorted(dice)) for dice in product(FACES, repeat=size))
        self.size = size
        self.faces = list(ways)
        self.chances: Floats = np.array(list(ways.values())) / ways.total()
        self._rows = {hand: row for row, hand in enumerate(ways)}
        self._showing = np.array([[hand.count(face) for hand in ways] for face in FACES])

    def __len__(self) -> int:
        return len(self.faces)

    def row(self, hand: Faces) -> int:
        return self._rows[tuple(sorted(hand))]

    def matching(self, face: int, wild: bool) -> np.typing.NDArray[np.int64]:
        """How many dice of each hand count as the face."""
        jokers = self._showing[WILD - 1] if wild and face != WILD else 0
        return np.asarray(self._showing[face - 1] + jokers)


@cache
def every_hand(size: int = HAND_SIZE) -> Hands:
    return Hands(size)
