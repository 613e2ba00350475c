"""Each call of a round, with its odds as the caller could know them beside the truth."""

from dataclasses import dataclass
from fractions import Fraction

from games.engine import replay
from games.engine.liars_dice import odds, rules
from games.engine.liars_dice.bids import Bid
from games.engine.table import Table


@dataclass(frozen=True)
class JudgedMove:
    step: int
    seat: int
    #: The bid that was made, or that was challenged.
    bid: Bid
    is_challenge: bool
    automatic: bool
    #: That the call is right, given the caller's own dice and no more.
    chance: Fraction
    count: int

    @property
    def was_right(self) -> bool:
        return (self.count >= self.bid.quantity) != self.is_challenge


def review(tables: list[Table]) -> list[JudgedMove]:
    calls = []
    for step, before, play, after in replay.plays(tables):
        round, seat = after.state, before.turn
        assert seat is not None
        holds = odds.of_standing_bid(after.game.view(round, seat))
        chance = 1 - holds if round.challenged else holds
        count = rules.count(round)
        calls.append(
            JudgedMove(step, seat, round.bids[-1], round.challenged, play.automatic, chance, count)
        )
    return calls
