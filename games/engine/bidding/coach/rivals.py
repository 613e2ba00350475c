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

#: Where the expert's policy is known, the chances that a rival plays by the model, by that policy
#: and by simple habits. The policy alone would take an honest bid for one of its own signals.
WAYS = (0.05, 0.75, 0.2)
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
    def shares(self) -> tuple[float, ...]:
        return WAYS if self.expert else (1,)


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
    if rivals.expert is None:
        return model
    return _side_by_side(model, rivals.expert(auction), _by_habit(auction))


@lru_cache(maxsize=256)
def replies_to_plan_for(rivals: Rivals, auction: Auction) -> Replies:
    """The replies that a raise is valued against.

    An untrained expert has blind spots. Advice that aimed at them would fail against a person, so
    the model's replies are blended with those of the simple habits.
    """
    if rivals.expert:
        return replies(rivals, auction)
    both = _side_by_side(sound.replies(auction, rivals.played_for_dice), _by_habit(auction))
    return Replies(both.moves, (1 - BY_HABIT) * both.shares[:1] + BY_HABIT * both.shares[1:])


def _by_habit(auction: Auction) -> dict[Move, Floats]:
    """The replies of the habits that the bots take strangers to have, on average."""
    habits = expected_replies(auction)
    shares = np.einsum("s,smh->mh", list(STRANGERS.values()), habits.shares)
    return dict(zip(habits.moves, shares, strict=True))


def _side_by_side(model: Replies, *others: Mapping[Move, Floats]) -> Replies:
    mixes = dict(zip(model.moves, model.shares[0], strict=True)), *others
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
