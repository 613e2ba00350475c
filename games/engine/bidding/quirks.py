"""What each quirk does to a bot's bidding. A quirk never lapses, so that it can be learnt."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

from games.engine.bidding import odds
from games.engine.bidding.counting import WILD
from games.engine.bidding.habits import Situation
from games.engine.bidding.moves import Bid, Challenge, Exact, Move
from games.engine.bidding.view import BiddingView
from games.engine.roster import Quirk

View = TypeVar("View", bound=BiddingView)

#: A trusting bot lets a bid pass at this chance, and a suspicious one only at the other.
TRUSTED_FROM, SUSPECTED_BELOW = 0.03, 0.6
#: An impatient bot calls once the round has had this many bids.
PATIENCE = 3
#: An exacting bot calls exact on a bid that it doubts, if that has this chance of being true.
CLOSE = 0.3


def honest(view: BiddingView, usual: Move) -> Move:
    return _raising(view, usual, lambda bid: _held(view, bid))


def contrary(view: BiddingView, usual: Move) -> Move:
    return _raising(view, usual, lambda bid: -_held(view, bid))


def false_start(view: BiddingView, usual: Move) -> Move:
    return usual if _own_bids(view) else contrary(view, usual)


def late_liar(view: BiddingView, usual: Move) -> Move:
    return contrary(view, usual) if _own_bids(view) else honest(view, usual)


def bids_sixes(view: BiddingView, usual: Move) -> Move:
    return _raising(view, usual, lambda bid: bid.face == 6)


def echo(view: BiddingView, usual: Move) -> Move:
    return _on_the_face_of(view, usual, view.bids[-1]) if view.bids else usual


def stubborn(view: BiddingView, usual: Move) -> Move:
    own = _own_bids(view)
    return _on_the_face_of(view, usual, own[0]) if own else usual


def purist(view: BiddingView, usual: Move) -> Move:
    pure = {bid: chance for bid, chance in odds.of_lowest_raises(view).items() if bid.pure}
    return max(pure, key=pure.__getitem__) if pure and isinstance(usual, Bid) else usual


def leaps_when_strong(view: BiddingView, usual: Move) -> Move:
    return _leaping(view, usual, lambda held: held >= 3)


def leaps_when_weak(view: BiddingView, usual: Move) -> Move:
    return _leaping(view, usual, lambda held: held <= 1)


def trusting(view: BiddingView, usual: Move) -> Move:
    believes = view.bids and odds.of_standing_bid(view) >= TRUSTED_FROM
    return _letting_pass(view, usual) if believes else usual


def polite(view: BiddingView, usual: Move) -> Move:
    return _letting_pass(view, usual) if len(view.bids) == 1 else usual


def spares_low_faces(view: BiddingView, usual: Move) -> Move:
    return _letting_pass(view, usual) if view.bids and view.bids[-1].face in (2, 3) else usual


def suspicious(view: BiddingView, usual: Move) -> Move:
    return Challenge() if view.bids and odds.of_standing_bid(view) < SUSPECTED_BELOW else usual


def impatient(view: BiddingView, usual: Move) -> Move:
    return _doubting(view, usual) if len(view.bids) >= PATIENCE else usual


def doubts_sixes(view: BiddingView, usual: Move) -> Move:
    return _doubting(view, usual) if view.bids and view.bids[-1].face == 6 else usual


def exacting(view: BiddingView, usual: Move) -> Move:
    is_close = view.may_call_exact and odds.of_standing_bid(view) >= CLOSE
    return Exact() if is_close and isinstance(usual, Challenge) else usual


def _held(view: BiddingView, bid: Bid) -> int:
    return view.auction.counting(bid).worth(view.hand or ())


def _own_bids(view: BiddingView) -> list[Bid]:
    made = zip(view.bidders, view.bids, strict=True)
    return [bid for seat, bid in made if seat == view.auction.turn]


def _raising(view: BiddingView, usual: Move, liking: Callable[[Bid], int]) -> Move:
    """If the bot would raise, raise on the face that it likes best, ones and pure bids aside."""
    if not isinstance(usual, Bid):
        return usual
    raises = [bid for bid, _ in Situation.at(view.auction).brisk_raises]
    plain = [bid for bid in raises if bid.face != WILD and not bid.pure]
    return max(plain or raises, key=lambda bid: (liking(bid), -bid.quantity))


def _on_the_face_of(view: BiddingView, usual: Move, model: Bid) -> Move:
    alike = (bid for bid in view.least_raises if (bid.face, bid.pure) == (model.face, model.pure))
    return next(alike, usual) if isinstance(usual, Bid) else usual


def _leaping(view: BiddingView, usual: Move, leaps: Callable[[int], bool]) -> Move:
    """Raise by the least that the face allows, or by one more if its dice of that face say so."""
    if not (view.bids and isinstance(usual, Bid)):
        return usual
    least = _on_the_face_of(view, usual, usual)
    assert isinstance(least, Bid)
    leap = replace(least, quantity=least.quantity + 1)
    return leap if leaps(_held(view, least)) and view.auction.allows(leap) else least


def _letting_pass(view: BiddingView, usual: Move) -> Move:
    """Raise where the bot would call, unless its own dice show that the bid cannot be true."""
    chances = odds.of_lowest_raises(view)
    if isinstance(usual, Bid) or not any(chances.values()) or not odds.of_standing_bid(view):
        return usual
    return max(chances, key=chances.__getitem__)


def _doubting(view: BiddingView, usual: Move) -> Move:
    """Challenge, unless the bot's own dice prove the bid."""
    return Challenge() if odds.of_standing_bid(view) < 1 else usual


#: Each gets the view and the move that the bot's level would make, and returns a legal move.
BIASES: dict[Quirk, Callable[[BiddingView, Move], Move]] = {
    Quirk.HONEST: honest,
    Quirk.CONTRARY: contrary,
    Quirk.FALSE_START: false_start,
    Quirk.LATE_LIAR: late_liar,
    Quirk.BIDS_SIXES: bids_sixes,
    Quirk.ECHO: echo,
    Quirk.STUBBORN: stubborn,
    Quirk.PURIST: purist,
    Quirk.LEAPS_WHEN_STRONG: leaps_when_strong,
    Quirk.LEAPS_WHEN_WEAK: leaps_when_weak,
    Quirk.TRUSTING: trusting,
    Quirk.POLITE: polite,
    Quirk.SPARES_LOW_FACES: spares_low_faces,
    Quirk.SUSPICIOUS: suspicious,
    Quirk.IMPATIENT: impatient,
    Quirk.DOUBTS_SIXES: doubts_sixes,
    Quirk.EXACTING: exacting,
}


def quirky_move(view: View, quirk: Quirk, usual: Callable[[View], Move]) -> Any:
    """Return a move that is legal in this view, and so of its own game's type."""
    return BIASES[quirk](view, usual(view)) if quirk in BIASES else usual(view)
