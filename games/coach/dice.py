"""Grades the decisions of Dice against best solo play, in points."""

from dataclasses import dataclass

from games import solution
from games.coach.contract import Graded, Grader
from games.engine.contract import AnyGame
from games.engine.dice import review
from games.engine.dice.review import Decision, Position
from games.engine.dice.rules import Move
from games.engine.table import Table
from games.models.documents import Document


@dataclass(frozen=True)
class DicePosition(Position, Document):
    """A position as a puzzle stores it. Its rule set is that of the puzzle's match."""


def decisions(tables: list[Table], seat: int) -> list[Graded] | None:
    if (solved := solution.ready(tables[0].game)) is None:
        return None
    return [
        Graded(each.step, each.cost, DicePosition(**vars(each.position)))
        for each in review.review(tables, seat, solved).decisions
        if not each.automatic
    ]


def judge(game: AnyGame, position: Position, move: Move) -> Decision | None:
    if (solved := solution.ready(game)) is None:
        return None
    game.apply(position.state, move, lambda seat, turn, roll, position: 1)
    advice = review.advise(position, solved)
    return Decision(position, review.find(advice, move, position.dice), advice[0])


def best_move(game: AnyGame, position: Position) -> Move | None:
    solved = solution.ready(game)
    return review.advise(position, solved)[0].move if solved else None


GRADER = Grader(
    position_type=DicePosition,
    decisions=decisions,
    judge=judge,
    best_move=best_move,
    smallest_puzzle=1.0,
)
