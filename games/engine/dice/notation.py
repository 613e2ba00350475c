"""Moves of Dice as JSON."""

from games.engine import fields
from games.engine.contract import Record
from games.engine.dice.rules import POSITIONS, Move, Roll, Score, State
from games.engine.dice.scoring import Box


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
    }
