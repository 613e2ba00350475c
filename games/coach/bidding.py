"""Grades the decisions of Liar's Dice and Dudo, in stakes or in dice."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass

from games.coach.contract import Grader, Mark, Summary
from games.coach.words import bidding as words
from games.engine import replay
from games.engine.bidding import notation
from games.engine.bidding.coach import advice, positions, style
from games.engine.bidding.moves import Bid, Exact, Move
from games.engine.bidding.view import BiddingView
from games.engine.contract import AnyGame, Record
from games.engine.table import Table
from games.models.documents import Document


@dataclass(frozen=True)
class BiddingPosition(Document):
    """A seat's view as a puzzle stores it. Its game is that of the puzzle's match."""

    view: Record

    def seen(self, game: AnyGame) -> BiddingView:
        return positions.load(game, self.view)


def written(move: Move, view: BiddingView) -> Record:
    """Return the move as the API takes it."""
    if isinstance(move, Bid):
        return {"type": "bid", **notation.record_bid(move, view.auction)}
    return {"type": "exact" if isinstance(move, Exact) else "challenge"}


def hint(game: AnyGame, view: BiddingView) -> list[tuple[Record, float]]:
    return [(written(each.move, view), float(each.value)) for each in advice.advise(view).options]


def marks(tables: list[Table], seat: int, after: int) -> Iterator[Mark]:
    for step, before, play, _after in replay.plays(tables[after:]):
        if before.turn == seat:
            assert isinstance(play.move, Move)
            view = before.game.view(before.state, seat)
            grade = advice.grade(view, play.move)
            moves = written(play.move, view), written(grade.best.move, view)
            cost, facts = max(float(grade.cost), 0), words.Facts.of(grade).dump()
            yield Mark(after + step, *moves, cost, grade.exact, play.automatic, facts)


def summary(tables: list[Table], seat: int, marks: list[Mark]) -> Summary:
    """Sum up a match. Luck is all that the seat's own decisions do not explain."""
    errors = [mark for mark in marks if mark.cost >= advice.ABOUT_EQUAL]
    calls = (after for _, _, play, after in replay.plays(tables) if not isinstance(play.move, Bid))
    won = sum(_won(table.game.view(table.state, None), seat) for table in calls)
    return Summary(
        luck=won + sum(mark.cost for mark in errors),
        mistakes=sum(mark.cost for mark in errors if not mark.automatic),
        habits=asdict(style.tally(tables, seat)),
    )


def _won(view: BiddingView, seat: int) -> float:
    """Return what the latest call brought the seat. A rival's die counts for a share."""
    reveal = view.reveal
    assert reveal is not None
    if not view.played_for_dice:
        sign = 1 if reveal.caller_was_right else -1
        return {reveal.caller: sign, reveal.bidder: -sign}.get(seat, 0)
    if seat not in (order := reveal.auction.order):
        return 0
    changes = ((reveal.lost_die, -1), (reveal.gained_die, 1))
    return sum(
        change if who == seat else -change / (len(order) - 1)
        for who, change in changes
        if who is not None
    )


def _position(table: Table) -> BiddingPosition:
    return BiddingPosition(positions.dump(table.game.view(table.state, table.turn)))


GRADER = Grader(
    edition=1,
    hint=hint,
    marks=marks,
    summary=summary,
    verdict=words.verdict,
    reason=words.reason,
    negligible=advice.ABOUT_EQUAL,
    position_type=BiddingPosition,
    position=_position,
    judge=lambda game, position, move: advice.grade(position.seen(game), move),
    best_move=lambda game, position: advice.best_move(position.seen(game)),
    smallest_puzzle=float("inf"),
)
