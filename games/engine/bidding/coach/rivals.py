"""How the coach expects rivals to play, and so what it reads into their bids."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from games.engine.bidding.auction import Auction
from games.engine.bidding.coach import sound
from games.engine.bidding.habits import Replies
from games.engine.bidding.hands import every_hand
from games.engine.bidding.moves import Bid, Challenge, Move
from games.engine.bidding.reading import MEMORY, STRANGERS, Reading, expected_replies, weigh
from games.engine.bidding.view import BiddingView, Policy
from games.engine.contract import Floats

#: Where the expert's own policy is known, the chance that a rival plays by it and not by the model.
AS_THE_EXPERT = 0.9
#: The weight of any bid being made for no reason, beside the chance that sound play makes it.
NOISE = 0.001
#: The weight of a sound player naming its face at another quantity.
OTHER_QUANTITY = 0.02
#: A fitted model is vaguer than the players that it imitates, so a bid counts to this power.
SHARPNESS = 1.2
#: The share of the simple habits in `replies_to_plan_for`.
BY_HABIT = 0.7


@dataclass(frozen=True)
class Rivals:
    """The ways of playing that a rival may have at one kind of table. The model's is the first."""

    played_for_dice: bool
    expert: Policy | None

    @property
    def shares(self) -> list[float]:
        return [1 - AS_THE_EXPERT, AS_THE_EXPERT] if self.expert else [1]


@dataclass(frozen=True, eq=False)
class SoundReading(Reading):
    """The bots' way of reading bids, with sound play in place of their strangers' habits."""

    rivals: Rivals

    def likelihood(self, bid: Bid) -> Floats:
        weights = NOISE + weigh(bid, replies(self.rivals, self.auction), OTHER_QUANTITY)
        if self.rivals.expert is None:
            weights **= SHARPNESS
        return weights


def read(view: BiddingView) -> SoundReading:
    """What this round's bids suggest. Earlier rounds are left out, as they are from a puzzle."""
    # Old bids are dropped in blocks, so that the next reading of a round can build on this one.
    forgotten = max(len(view.bids) // MEMORY - 1, 0) * MEMORY
    return _read(Rivals(view.played_for_dice, view.expert_policy), view.auction, forgotten)


@lru_cache(maxsize=256)
def replies(rivals: Rivals, auction: Auction) -> Replies:
    """What the seat to move would do with each hand, in each way of playing."""
    model = sound.replies(auction, rivals.played_for_dice)
    return _side_by_side(model, rivals.expert(auction)) if rivals.expert else model


@lru_cache(maxsize=256)
def replies_to_plan_for(rivals: Rivals, auction: Auction) -> Replies:
    """The replies that a raise is valued against.

    An untrained expert has blind spots. Advice that aimed at them would fail against a person, so
    the model's replies are blended with those of the simple habits.
    """
    if rivals.expert:
        return replies(rivals, auction)
    habits = expected_replies(auction)
    plain = np.einsum("s,smh->mh", list(STRANGERS.values()), habits.shares)
    model = sound.replies(auction, rivals.played_for_dice)
    both = _side_by_side(model, dict(zip(habits.moves, plain, strict=True)))
    return Replies(both.moves, (1 - BY_HABIT) * both.shares[:1] + BY_HABIT * both.shares[1:])


def _side_by_side(model: Replies, other: Mapping[Move, Floats]) -> Replies:
    mixes = dict(zip(model.moves, model.shares[0], strict=True)), other
    never = np.zeros_like(model.shares[0, 0])
    raises = dict.fromkeys(move for mix in mixes for move in mix if isinstance(move, Bid))
    moves: list[Move] = [*raises, Challenge()]
    shares = [[mix.get(move, never) for move in moves] for mix in mixes]
    return Replies(moves, np.array(shares, np.float32))


@lru_cache(maxsize=64)
def _read(rivals: Rivals, auction: Auction, forgotten: int) -> SoundReading:
    if len(auction.bids) > forgotten:
        return _read(rivals, auction.before(-1), forgotten).after(auction.bids[-1])
    beliefs = (np.outer(rivals.shares, every_hand(size).chances) for size in auction.dice_left)
    return SoundReading(auction, tuple(beliefs), rivals)
