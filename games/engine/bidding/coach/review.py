"""The grades of a whole match."""

from dataclasses import dataclass

from games.engine import replay
from games.engine.bidding.coach.advice import Grade, grade
from games.engine.bidding.moves import Bid, Move
from games.engine.bidding.view import BiddingView
from games.engine.table import Table

#: How many moves of one match are graded. Only seats that dawdle on purpose make more.
MOST_GRADED = 1000


@dataclass(frozen=True)
class Decision:
    #: The number of the move in its match.
    step: int
    seat: int
    automatic: bool
    #: What the seat could know.
    view: BiddingView
    grade: Grade


def review(tables: list[Table], seat: int | None = None) -> list[Decision]:
    """Grade one seat's moves, or everybody's, in the order in which they were made.

    Past `MOST_GRADED` moves, the earliest bids of the longest rounds are left out.
    """
    plays, decisions = list(replay.plays(tables)), []
    for at in _nearest_a_call([play.move for _, _, play, _ in plays]):
        step, before, play, _ = plays[at]
        assert before.turn is not None
        assert isinstance(play.move, Move)
        if seat in (None, before.turn):
            view = before.game.view(before.state, before.turn)
            graded = grade(view, play.move)
            decisions.append(Decision(step, before.turn, play.automatic, view, graded))
    return decisions


def _nearest_a_call(moves: list[object]) -> list[int]:
    """The indexes of the moves to grade, in order."""
    distances, call = {}, len(moves)
    for at in reversed(range(len(moves))):
        call = call if isinstance(moves[at], Bid) else at
        distances[at] = call - at
    return sorted(sorted(distances, key=distances.__getitem__)[:MOST_GRADED])
