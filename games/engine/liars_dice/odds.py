"""Exact chances from one seat's view. They are fractions, so that a tie is really a tie."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from math import comb

from games.engine.contract import FACES
from games.engine.liars_dice import bids
from games.engine.liars_dice.bids import HAND_SIZE, Bid
from games.engine.liars_dice.rules import Challenge, Move
from games.engine.liars_dice.view import View


def of_standing_bid(view: View) -> Fraction:
    return _chance(view, view.bids)


def of_raises(view: View) -> dict[Bid, Fraction]:
    """Lowest raise first. A raise on ones is judged without the wild ones that it ends."""
    return {bid: _chance(view, (*view.bids, bid)) for bid in view.raises}


def of_lowest_raises(view: View) -> dict[Bid, Fraction]:
    """The lowest raise on each face. No higher one is more likely."""
    return {bid: _chance(view, (*view.bids, bid)) for bid in view.raises[: len(FACES)]}


def automatic_move(view: View) -> Move:
    """Make the likeliest raise, unless the standing bid is more likely false than that is true."""
    chances = of_lowest_raises(view)
    if not chances:
        return Challenge()
    best = max(chances, key=chances.__getitem__)
    if view.bids and 1 - of_standing_bid(view) > chances[best]:
        return Challenge()
    return best


@cache
def at_least(needed: int, dice: int, faces: int) -> Fraction:
    """The chance that `needed` or more of the dice show one of so many faces."""
    hits = range(max(needed, 0), dice + 1)
    ways = sum(comb(dice, hit) * faces**hit * (6 - faces) ** (dice - hit) for hit in hits)
    return Fraction(ways, 6**dice)


def _chance(view: View, bidding: Sequence[Bid]) -> Fraction:
    hand = view.hand or ()
    needed = bidding[-1].quantity - bids.count(hand, bidding)
    return at_least(needed, view.seats * HAND_SIZE - len(hand), len(bids.counting_faces(bidding)))
