"""A player's own worst decisions, to be tried again."""

import msgspec
from django.db.models import QuerySet
from django.utils import timezone

from games.engine.dice import review, rules
from games.engine.dice.review import Decision, Position
from games.engine.dice.rules import ROLLS_A_TURN, Move
from games.engine.dice.solver import Solution
from games.models import Puzzle

#: A move that costs less would show as 0.0, so it counts as best.
NEGLIGIBLE = 0.05


def of(player_id: int) -> QuerySet[Puzzle]:
    return Puzzle.objects.filter(seat__player=player_id).select_related("seat")


def unsolved(player_id: int) -> QuerySet[Puzzle]:
    """The worst first. One whose answer was shown today waits until tomorrow."""
    waiting = of(player_id).filter(solved=False).exclude(revealed_on=timezone.now().date())
    return waiting.order_by("-cost", "pk")


def position_of(puzzle: Puzzle) -> Position:
    return msgspec.convert(puzzle.position, Position)


def answer(puzzle: Puzzle, move: Move, solution: Solution) -> Decision:
    """Mark a move, and count the puzzle as solved if it is the best. Raises Illegal."""
    position = position_of(puzzle)
    rolls_used = ROLLS_A_TURN - position.rolls_left
    state = rules.State((position.card,), dice=position.dice, rolls_used=rolls_used)
    rules.apply(state, move, lambda seat, turn, roll, position: 1)
    advice = review.advise(position, solution)
    decision = Decision(position, review.find(advice, move, position.dice), advice[0])
    if decision.cost < NEGLIGIBLE:
        unsolved(puzzle.seat.player_id or 0).filter(pk=puzzle.pk).update(solved=True)
        puzzle.refresh_from_db(fields=["solved"])
    return decision


def reveal(puzzle: Puzzle, solution: Solution) -> Move:
    """Return the best move, and put the puzzle off until tomorrow."""
    Puzzle.objects.filter(pk=puzzle.pk).update(revealed_on=timezone.now().date())
    return review.advise(position_of(puzzle), solution)[0].move
