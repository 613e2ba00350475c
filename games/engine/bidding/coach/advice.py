"""The hint, and the grade of a move, which is its distance from the hint."""

from dataclasses import dataclass

from games.engine.bidding import reading
from games.engine.bidding.coach import rivals
from games.engine.bidding.coach.style import is_bluff
from games.engine.bidding.moves import Bid, Exact, Move
from games.engine.bidding.pricing import Position
from games.engine.bidding.view import BiddingView
from games.engine.errors import Illegal
from games.engine.words import gettext_noop

#: A move that costs no more than this is about as good as the best, and is no mistake.
ABOUT_EQUAL = 0.1


@dataclass(frozen=True)
class Option:
    """A legal move, with the facts that explain its value."""

    move: Move
    #: What the seat can expect to win from the round, in stakes or in dice.
    value: float
    #: Whether `value` is exact, given how rivals are assumed to bid. If not, it is an estimate.
    exact: bool
    #: The chance that the move is right: the raise true, or the standing bid false or exact.
    chance: float
    #: The chance that the next seat challenges the raise. It is 0 for a call.
    challenged: float
    #: What the seat's own dice add to the bid that it makes or calls.
    held: int


@dataclass(frozen=True)
class Advice:
    #: Every legal move, best first.
    options: list[Option]
    #: The chance that the standing bid is true, if there is one.
    standing: float | None


@dataclass(frozen=True)
class Grade:
    played: Option
    best: Option
    #: The chance that the standing bid was true, if there was one.
    standing: float | None
    #: Whether the move that was played is a bluff, by `style.is_bluff`.
    bluff: bool

    @property
    def cost(self) -> float:
        return self.best.value - self.played.value

    @property
    def exact(self) -> bool:
        return self.played.exact and self.best.exact

    @property
    def is_mistake(self) -> bool:
        return self.cost > ABOUT_EQUAL


def advise(view: BiddingView) -> Advice:
    """Value every legal move. The view is that of the seat to move."""
    assert view.hand
    auction = view.auction
    read = rivals.read(view)
    position, options = Position.of(view, read), []
    for move in [*view.raises, *view.calls]:
        bid = move if isinstance(move, Bid) else view.bids[-1]
        true, equal = read.chances(auction.turn, view.hand, bid)
        held = auction.counting(bid).worth(view.hand)
        if isinstance(move, Bid):
            doubts = reading.expected_replies(raised := auction.after(bid)).shares[:, -1]
            challenged = float((read.beliefs[raised.turn] * doubts).sum())
            options.append(Option(move, position.price(move), False, true, challenged, held))
        else:
            chance = equal if isinstance(move, Exact) else 1 - true
            options.append(Option(move, position.price(move), True, chance, 0, held))
    standing = read.chances(auction.turn, view.hand, view.bids[-1])[0] if view.bids else None
    return Advice(sorted(options, key=lambda option: -option.value), standing)


def best_move(view: BiddingView) -> Move:
    return advise(view).options[0].move


def grade(view: BiddingView, move: Move) -> Grade:
    """Judge a move of the seat to move, from its view. Raises Illegal."""
    if isinstance(move, Bid):
        view.auction.check(move)
    elif move not in view.calls:
        raise Illegal(gettext_noop("That call cannot be made here."))
    advice = advise(view)
    played = next(option for option in advice.options if option.move == move)
    return Grade(played, advice.options[0], advice.standing, is_bluff(view, move))
