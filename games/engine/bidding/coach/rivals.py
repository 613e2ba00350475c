"""How the coach expects rivals to play, and so what it reads into their bids.

A rival has one of three ways for a whole round: the expert's, the normal bot's, or a stranger's
simple habits. Their bids show which, along with their hand.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Self

import numpy as np

from games.engine.bidding import bots, habits
from games.engine.bidding.auction import Auction
from games.engine.bidding.coach import sound
from games.engine.bidding.coach.features import AUCTIONS_REMEMBERED
from games.engine.bidding.habits import Replies, Situation
from games.engine.bidding.hands import every_hand
from games.engine.bidding.moves import Bid, Challenge, Move
from games.engine.bidding.reading import MEMORY, STRANGERS, Reading, weigh
from games.engine.bidding.view import BiddingView, Policy
from games.engine.contract import Bot, Floats, Level

#: The chance of each way before any bid, where the bots' policies are known.
WAYS = (0.7, 0.2, 0.1)
#: The same elsewhere. The model is vaguer than the expert, so it is sooner given up for a habit.
MODELLED_WAYS = (0.9, 0.08, 0.02)
#: What stands for the model in `replies_to_plan_for`, as shares of the three ways.
WARY = np.array([0.3, 0.35, 0.35], np.float32)
#: The weight of any bid being made for no reason, beside the chance that sound play makes it.
NOISE = 0.001
#: The weight of a sound player naming its face at another quantity.
OTHER_QUANTITY = 0.02

EXPERT, NORMAL = Bot(Level.EXPERT), Bot(Level.NORMAL)
HABITS = (bots.habit_of(NORMAL), *STRANGERS)
#: Turns the replies of `HABITS` into those of the normal bot and of an average stranger.
BLEND = np.array([[1, *[0] * len(STRANGERS)], [0, *STRANGERS.values()]], np.float32)


@dataclass(frozen=True)
class Rivals:
    """One kind of table. Where it has no policies, the model and a habit stand for the bots."""

    played_for_dice: bool
    expert: Policy | None
    normal: Policy | None

    @classmethod
    def at(cls, view: BiddingView) -> Self:
        return cls(view.played_for_dice, view.own_policy(EXPERT), view.own_policy(NORMAL))

    @property
    def ways(self) -> tuple[float, ...]:
        return WAYS if self.expert else MODELLED_WAYS


@dataclass(frozen=True, eq=False)
class SoundReading(Reading):
    """The bots' way of reading bids, with the three ways in place of their strangers' habits."""

    rivals: Rivals

    def likelihood(self, bid: Bid) -> Floats:
        return NOISE + weigh(bid, replies(self.rivals, self.auction), OTHER_QUANTITY)


def read(view: BiddingView) -> SoundReading:
    """What this round's bids suggest. Earlier rounds are left out, as they are from a puzzle."""
    # Old bids are dropped in blocks, so that the next reading of a round can build on this one.
    forgotten = max(len(view.bids) // MEMORY - 1, 0) * MEMORY
    return _read(Rivals.at(view), view.auction, forgotten)


@lru_cache(maxsize=256)
def replies(rivals: Rivals, auction: Auction) -> Replies:
    """What the seat to move would do with each hand, in each way of playing."""
    normal, stranger = _by_habit(Situation.at(auction))
    if rivals.expert and rivals.normal:
        return _side_by_side(rivals.expert(auction), rivals.normal(auction), stranger)
    model = sound.replies(auction, rivals.played_for_dice)
    return _side_by_side(dict(zip(model.moves, model.shares[0], strict=True)), normal, stranger)


@lru_cache(maxsize=256)
def replies_to_plan_for(rivals: Rivals, auction: Auction) -> Replies:
    """The replies that a raise is valued against.

    An untrained expert has blind spots. Advice that aimed at them would fail against a person, so
    the model's replies are blended with those of the habits.
    """
    each = replies(rivals, auction)
    if rivals.expert:
        return each
    return Replies(each.moves, np.stack([np.tensordot(WARY, each.shares, 1), *each.shares[1:]]))


@lru_cache(maxsize=256)
def _by_habit(situation: Situation) -> list[dict[Move, Floats]]:
    each = habits.replies(situation, HABITS)
    blended = np.tensordot(BLEND, each.shares, 1)
    return [dict(zip(each.moves, shares, strict=True)) for shares in blended]


def _side_by_side(*mixes: Mapping[Move, Floats]) -> Replies:
    never = np.zeros_like(next(iter(mixes[0].values())))
    raises = dict.fromkeys(move for mix in mixes for move in mix if isinstance(move, Bid))
    moves: list[Move] = [*raises, Challenge()]
    shares = [[mix.get(move, never) for move in moves] for mix in mixes]
    return Replies(moves, np.array(shares, np.float32))


@lru_cache(maxsize=2 * AUCTIONS_REMEMBERED)
def _read(rivals: Rivals, auction: Auction, forgotten: int) -> SoundReading:
    if len(auction.bids) > forgotten:
        return _read(rivals, auction.before(-1), forgotten).after(auction.bids[-1])
    beliefs = (np.outer(rivals.ways, every_hand(size).chances) for size in auction.dice_left)
    return SoundReading(auction, tuple(beliefs), rivals)
