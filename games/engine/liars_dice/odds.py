"""Exact chances from one seat's view. The bidding games share them."""

from fractions import Fraction
from functools import cache
from math import comb

from games.engine.bidding.odds import automatic_move, of_lowest_raises, of_raises, of_standing_bid

__all__ = ["at_least", "automatic_move", "of_lowest_raises", "of_raises", "of_standing_bid"]


@cache
def at_least(needed: int, dice: int, faces: int) -> Fraction:
    """The chance that `needed` or more of the dice show one of so many faces."""
    hits = range(max(needed, 0), dice + 1)
    ways = sum(comb(dice, hit) * faces**hit * (6 - faces) ** (dice - hit) for hit in hits)
    return Fraction(ways, 6**dice)
