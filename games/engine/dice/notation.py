"""Moves and views of Dice as JSON."""

from collections.abc import Iterator, Sequence

from games.engine import fields
from games.engine.contract import Record
from games.engine.dice.rules import POSITIONS, Move, Roll, Score, State, totals
from games.engine.dice.scoring import Box
from games.engine.dice.view import View


def read_move(message: fields.Fields) -> Move:
    match message.get("type"):
        case "roll":
            return Roll(fields.distinct_numbers(message, "hold", POSITIONS))
        case "score":
            box = fields.choice(message, "category", Box)
            return Score(box, fields.flag(message, "confirm_zero"))
        case _:
            raise fields.unknown_type()


def record_move(move: Move, after: State) -> Record:
    if isinstance(move, Roll):
        return {"type": "roll", "hold": list(move.hold), "dice": list(after.dice)}
    assert after.last_filled is not None
    return {
        "type": "score",
        "category": move.box.value,
        "confirm_zero": move.confirm_zero,
        "points": after.last_filled.points,
        **({"extra": after.last_filled.extra} if after.last_filled.extra else {}),
    }


def record_end(state: State) -> Record:
    return {"totals": list(totals(state))}


def record_view(view: View) -> Record:
    return {
        "dice": list(view.dice),
        "rolls_left": view.rolls_left,
        "cards": [dict(card) for card in view.cards],
        "totals": list(view.totals),
        "options": view.options,
        **({"extras": list(view.extras)} if view.rule.extra else {}),
    }


def thrown(state: State, moves: Sequence[tuple[int | None, Record]]) -> Iterator[tuple[int, int]]:
    for seat, move in moves:
        if seat is not None and move["type"] == "roll":
            yield from ((seat, move["dice"][at]) for at in POSITIONS if at not in move["hold"])
