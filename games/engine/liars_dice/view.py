"""What one seat knows of a round."""

from dataclasses import dataclass, replace

from games.engine.contract import Faces
from games.engine.liars_dice import bids, rules
from games.engine.liars_dice.bids import Bid
from games.engine.liars_dice.rules import Challenge, Move, Round


@dataclass(frozen=True)
class View:
    seats: int
    #: None for a spectator.
    hand: Faces | None
    bids: tuple[Bid, ...]
    ones_wild: bool
    challenged: bool
    #: None until the round is over.
    hands: tuple[Faces, ...] | None

    @property
    def raises(self) -> list[Bid]:
        return bids.raises(self.bids, self.seats)


def view(round: Round, seat: int | None) -> View:
    return View(
        seats=round.seats,
        hand=None if seat is None else round.hands[seat],
        bids=round.bids,
        ones_wild=bids.ones_wild(round.bids),
        challenged=round.challenged,
        hands=round.hands if rules.turn(round) is None else None,
    )


def open_view(round: Round) -> View:
    return replace(view(round, None), hands=round.hands)


def legal_moves(view: View) -> list[Move]:
    if view.hands is not None:
        return []
    return [*view.raises, Challenge()] if view.bids else [*view.raises]
