"""Each bid and call of a match, with its odds as its maker could know them beside the truth."""

from dataclasses import dataclass, replace
from fractions import Fraction

from games.engine import replay
from games.engine.bidding import odds
from games.engine.bidding.moves import Bid, Challenge, Exact
from games.engine.bidding.view import BiddingView
from games.engine.commands import Play
from games.engine.contract import Faces
from games.engine.table import Table


@dataclass(frozen=True)
class JudgedMove:
    step: int
    seat: int
    #: The bid that was made, or that was called.
    bid: Bid
    is_challenge: bool
    automatic: bool
    #: That the move is right, given its maker's own dice and no more.
    chance: Fraction
    count: int
    is_exact: bool = False
    hand: Faces = ()

    @property
    def was_right(self) -> bool:
        if self.is_exact:
            return self.count == self.bid.quantity
        return (self.count >= self.bid.quantity) != self.is_challenge


def review(tables: list[Table]) -> list[JudgedMove]:
    return [_judged(step, before, play) for step, before, play, _after in replay.plays(tables)]


def chance_of_exact(view: BiddingView) -> Fraction:
    """The chance that the count equals the standing bid."""
    bid = view.bids[-1]
    one_more = replace(bid, quantity=bid.quantity + 1)
    chances = odds.of_bids(view, [bid, one_more])
    return chances[bid] - chances[one_more]


def _judged(step: int, table: Table, play: Play) -> JudgedMove:
    seat, move = table.turn, play.move
    assert seat is not None
    view, hands = table.game.view(table.state, seat), table.game.open_view(table.state).hands
    bid = move if isinstance(move, Bid) else view.bids[-1]
    is_challenge, is_exact = isinstance(move, Challenge), isinstance(move, Exact)
    chance = chance_of_exact(view) if is_exact else odds.of_bids(view, [bid])[bid]
    return JudgedMove(
        step=step,
        seat=seat,
        bid=bid,
        is_challenge=is_challenge,
        automatic=play.automatic,
        chance=1 - chance if is_challenge else chance,
        count=sum(map(view.auction.counting(bid).worth, hands)),
        is_exact=is_exact,
        hand=hands[seat],
    )
