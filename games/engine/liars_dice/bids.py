"""Which bids may follow which, and which dice count toward one."""

from bisect import bisect
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

from games.engine.contract import FACES
from games.engine.errors import Illegal
from games.engine.words import gettext_noop

HAND_SIZE = 5
WILD = 1


@dataclass(frozen=True, order=True)
class Bid:
    """Bids compare as raises do: by quantity, then by face."""

    quantity: int
    face: int


def raises(earlier: Sequence[Bid], seats: int) -> list[Bid]:
    """Every legal next bid, lowest first."""
    every_bid = ladder(seats)
    return list(every_bid[bisect(every_bid, earlier[-1]) :] if earlier else every_bid)


@cache
def ladder(seats: int, hand_size: int = HAND_SIZE) -> tuple[Bid, ...]:
    """Every bid that the table allows, lowest first."""
    quantities = range(seats, seats * hand_size + 1)
    return tuple(Bid(quantity, face) for quantity in quantities for face in FACES)


def check(bid: Bid, earlier: Sequence[Bid], seats: int) -> None:
    if bid in raises(earlier, seats):
        return
    if bid.quantity > seats * HAND_SIZE:
        raise Illegal(gettext_noop("The table has only %(dice)d dice."), dice=seats * HAND_SIZE)
    if not earlier:
        raise Illegal(gettext_noop("The opening bid needs at least %(least)d dice."), least=seats)
    raise Illegal(gettext_noop("A raise needs more dice, or as many with a higher face."))


def ones_wild(bids: Iterable[Bid]) -> bool:
    return all(bid.face != WILD for bid in bids)


def counting_faces(bids: Sequence[Bid]) -> set[int]:
    """The faces that count toward the last of these bids."""
    return {bids[-1].face, WILD} if ones_wild(bids) else {bids[-1].face}


def count(dice: Iterable[int], bids: Sequence[Bid]) -> int:
    faces = counting_faces(bids)
    return sum(die in faces for die in dice)
