"""A bot that plays the exact odds, and bluffs often enough that its bids do not show its hand."""

from fractions import Fraction
from random import Random

from games.engine.liars_dice import odds
from games.engine.liars_dice.bids import Bid
from games.engine.liars_dice.rules import Challenge, Move
from games.engine.liars_dice.view import View

BLUFF_RATE = 0.25
#: A bluff names any face, but only at a quantity that has this chance.
BELIEVABLE = 0.45
#: An honest raise is any whose chance is this close to the best one's.
NEARLY_AS_LIKELY = 0.05


def choose(view: View, chance: Random) -> Move:
    if isinstance(odds.automatic_move(view), Challenge):
        return Challenge()
    chances = odds.of_raises(view)
    bluffs = _raises_from(chances, BELIEVABLE)
    if bluffs and chance.random() < BLUFF_RATE:
        return chance.choice(bluffs)
    return chance.choice(_raises_from(chances, max(chances.values()) * (1 - NEARLY_AS_LIKELY)))


def _raises_from(chances: dict[Bid, Fraction], least: float) -> list[Bid]:
    return [bid for bid, likelihood in chances.items() if likelihood >= least]
