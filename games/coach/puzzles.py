"""A player's own worst decisions, to be tried again."""

from datetime import date
from typing import Any

from django.db.models import Case, F, QuerySet, When
from django.db.models.lookups import LessThan
from django.utils import timezone

from accounts.sql.reads import composed
from games.coach.contract import Grader, Judgement
from games.coach.graders import GRADERS
from games.models import Puzzle, Seat


def of(player_id: int) -> QuerySet[Puzzle]:
    return Puzzle.objects.filter(seat__player=player_id).select_related("seat__match")


def unsolved(player_id: int) -> QuerySet[Puzzle]:
    """Return the waiting puzzles, worst first. One whose answer was shown today is left out."""
    waiting = of(player_id).filter(solved=False).exclude(revealed_on=timezone.now().date())
    return waiting.order_by(_weight().desc(), "pk")


def first_from(seat: Seat) -> Puzzle | None:
    """Return the worst of the seat's puzzles that are `unsolved`."""
    return next(iter(_waiting_from(seat.pk, timezone.now().date())), None)


@composed
def _waiting_from(seat_id: int, today: date) -> QuerySet[Puzzle]:
    waiting = Puzzle.objects.filter(seat=seat_id, solved=False).exclude(revealed_on=today)
    return waiting.order_by("-cost", "pk")[:1]


def after(puzzle: Puzzle) -> Puzzle | None:
    """Return the puzzle to try next: a lesser one of the same match, a lesser one, or any other."""
    others = unsolved(puzzle.seat.player_id or 0).exclude(pk=puzzle.pk)
    lesser = others.filter(LessThan(_weight(), puzzle.cost / _grader(puzzle).smallest_puzzle))
    return lesser.filter(seat=puzzle.seat).first() or lesser.first() or others.first()


def position_of(puzzle: Puzzle) -> Any:
    """Return the position, in the type that its game's grader has for one."""
    return _grader(puzzle).load(puzzle.seat.match.variant, puzzle.position)


def answer(puzzle: Puzzle, move: Any, solution: object = None) -> Judgement | None:
    """Mark a move, and count the puzzle as solved if it is as good as the best. Raises Illegal.

    None means that the game is still being solved. The grader finds the right solution itself, so
    `solution` is ignored; the first release took it.
    """
    grader, game = _grader(puzzle), puzzle.seat.match.variant
    if not grader.is_ready(game):
        return None
    judged = grader.judge(game, position_of(puzzle), move)
    if not grader.is_mistake(judged):
        unsolved(puzzle.seat.player_id or 0).filter(pk=puzzle.pk).update(solved=True)
        puzzle.refresh_from_db(fields=["solved"])
    return judged


def reveal(puzzle: Puzzle) -> Any | None:
    """Return the best move and put the puzzle off until tomorrow, or None as `answer` does."""
    grader, game = _grader(puzzle), puzzle.seat.match.variant
    if not grader.is_ready(game):
        return None
    Puzzle.objects.filter(pk=puzzle.pk).update(revealed_on=timezone.now().date())
    return grader.best_move(game, position_of(puzzle))


def _weight() -> Case:
    """Return a puzzle's cost on a scale that all games share."""
    return Case(
        *(
            When(seat__match__game=game, then=F("cost") / grader.smallest_puzzle)
            for game, grader in GRADERS.items()
        )
    )


def _grader(puzzle: Puzzle) -> Grader:
    return GRADERS[puzzle.seat.match.game]
