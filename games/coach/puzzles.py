"""A player's own worst decisions, to be tried again."""

import msgspec
from django.db.models import QuerySet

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
    return of(player_id).filter(solved=False).order_by("-cost", "pk")


def position_of(puzzle: Puzzle) -> Position:
    return msgspec.convert(puzzle.position, Position)


def answer(puzzle: Puzzle, move: Move, solution: Solution) -> Decision:
    """Raises Illegal, as the move would at a table."""
    position = position_of(puzzle)
    rolls_used = ROLLS_A_TURN - position.rolls_left
    state = rules.State((position.card,), dice=position.dice, rolls_used=rolls_used)
    rules.apply(state, move, lambda seat, turn, roll, position: 1)
    advice = review.advise(position, solution)
    decision = Decision(position, review.find(advice, move, position.dice), advice[0])
    if decision.cost < NEGLIGIBLE:
        Puzzle.objects.filter(pk=puzzle.pk).update(solved=True)
    return decision
