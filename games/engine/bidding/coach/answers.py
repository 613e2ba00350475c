"""At two seats, what the turn is worth when it comes back with a reply, for all replies at once.

This is most of the work of grading a round, so all that is the same for every hand is remembered.
"""

from dataclasses import replace
from functools import cache, lru_cache
from itertools import product

import numpy as np

from games.engine.bidding.auction import Auction
from games.engine.bidding.coach.features import WORTHS, countings_of, least_quantities
from games.engine.bidding.counting import Counting
from games.engine.bidding.hands import Counts, worths
from games.engine.bidding.moves import Bid, Move
from games.engine.contract import FACES, Faces, Floats

#: Past the lookahead, what a true raise and a false one are taken to be worth.
TRUE_RAISE, FALSE_RAISE = 0.5, -0.8

COUNTINGS = [Counting(*each) for each in product(FACES, (False, True), (False, True))]


class Answers:
    """The answers that one hand has at one table: a challenge, and each least raise."""

    def __init__(self, auction: Auction, hand: Faces, rivals_dice: int) -> None:
        self._dice, self._held = auction.dice, _held(tuple(sorted(hand)))
        self._reached, self._known = _reached(rivals_dice), _known_at(replace(auction, bids=()))

    def worth(self, raised: Auction, replies: list[Move], joint: Floats) -> float:
        """Add up the best answer to each reply. `joint` is its chance together with each hand."""
        if not replies:
            return 0
        wild = raised.ones_wild
        claims = np.array([self._claims(raised, wild, reply) for reply in replies])
        countings, quantities = claims[:, 0], claims[:, 1]
        needed = np.minimum(np.maximum(quantities - self._held[countings], 0), len(WORTHS))
        true = (self._reached[countings, needed] @ joint[:, :, None])[:, :, 0]
        false = joint.sum(axis=1, keepdims=True) - true
        values = TRUE_RAISE * true + FALSE_RAISE * false
        values[quantities > self._dice] = -np.inf
        values[:, 0] = false[:, 0] - true[:, 0]
        return float(values.max(axis=1).sum())

    def _claims(self, raised: Auction, wild: bool, reply: Move) -> Counts:
        """A row of countings over one of quantities: the reply's own, then each least raise's."""
        if (claims := self._known.get((reply, wild))) is None:
            assert isinstance(reply, Bid)
            auction = raised.after(reply)
            countings = [COUNTINGS.index(each) for each in countings_of(auction)]
            own = countings[auction.kinds.index((reply.face, reply.pure))]
            quantities = [reply.quantity, *least_quantities(auction)[:, 0]]
            claims = self._known[reply, wild] = np.array([[own, *countings], quantities])
        return claims


@lru_cache(maxsize=128)
def _known_at(table: Auction) -> dict[tuple[Move, bool], Counts]:
    """What may follow a reply depends on no earlier bid, but for whether ones were still wild."""
    return {}


@cache
def _held(hand: Faces) -> Counts:
    return np.array([each.worth(hand) for each in COUNTINGS])


@cache
def _reached(size: int) -> Floats:
    """By counting, number and hand of this size, 1 if the hand is worth at least that number."""
    each = np.array([worths(size, counting) for counting in COUNTINGS])
    return np.asarray(each[:, None, :] >= np.arange(len(WORTHS) + 1)[:, None], float)
