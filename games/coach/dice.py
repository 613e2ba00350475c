"""Grades the decisions of Dice against best solo play, in points."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from games import solution
from games.coach.contract import Grader, Mark, Summary
from games.coach.words import dice as words
from games.engine.contract import AnyGame, Record
from games.engine.dice import review, scoring
from games.engine.dice.review import Decision, Position
from games.engine.dice.rules import Move, Roll, Score
from games.engine.dice.view import View
from games.engine.table import Table
from games.models.documents import Document


@dataclass(frozen=True)
class DicePosition(Position, Document):
    """A position as a puzzle stores it. Its rule set is that of the puzzle's match."""


def written(move: Move) -> Record:
    """Return the move as the API takes it."""
    if isinstance(move, Roll):
        return {"type": "roll", "hold": list(move.hold)}
    return {"type": "score", "category": move.box.value, "confirm_zero": move.confirm_zero}


def hint(game: AnyGame, view: View) -> list[tuple[Record, float]]:
    position = Position(view.card, view.dice, view.rolls_left, view.earned)
    advice = review.advise(position, solution.wait(game))
    return [(written(each.move), each.expected) for each in advice]


def marks(tables: list[Table], seat: int, after: int) -> Iterator[Mark]:
    for each in review.review(tables, seat, solution.wait(tables[0].game)).decisions:
        if each.step > after:
            moves = written(each.played or each.chosen.move), written(each.best.move)
            yield Mark(each.step, *moves, max(each.cost, 0), automatic=each.automatic)


def summary(tables: list[Table], seat: int, marks: list[Mark]) -> Summary:
    """Sum up a card. A turn's mistakes count against the box that the turn filled."""
    reviewed = review.review(tables, seat, solution.wait(tables[0].game))
    habits: dict[str, float] = defaultdict(float)
    lost = 0.0
    for each in reviewed.decisions:
        lost += 0 if each.automatic else each.cost
        if isinstance(move := each.chosen.move, Score):
            habits[move.box.value], lost = round(lost, 3), 0
    habits["bonuses"] = int(scoring.bonus(tables[-1].state.cards[seat]) > 0)
    return Summary(reviewed.luck, reviewed.lost(automatic=False), dict(habits))


def judge(game: AnyGame, position: Position, move: Move) -> Decision:
    game.apply(position.state, move, lambda seat, turn, roll, position: 1)
    advice = review.advise(position, solution.wait(game))
    return Decision(position, review.find(advice, move, position.dice), advice[0])


def best_move(game: AnyGame, position: Position) -> Move:
    return review.advise(position, solution.wait(game))[0].move


GRADER = Grader(
    edition=1,
    is_ready=lambda game: solution.ready(game) is not None,
    hint=hint,
    marks=marks,
    summary=summary,
    verdict=words.verdict,
    reason=words.reason,
    position_type=DicePosition,
    position=lambda table: DicePosition(**vars(review.position_at(table))),
    judge=judge,
    best_move=best_move,
    smallest_puzzle=1.0,
)
