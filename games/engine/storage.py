"""The stored form of a table.

Field names of `Table`, `SeatState`, `Step` and each game's state are the format. A change that old
rows would not survive needs a new FORMAT, and a step in `load` that brings old rows up to it.
"""

from dataclasses import fields
from typing import Any

import msgspec

from games.engine.catalog import GAMES
from games.engine.table import Ending, Mode, SeatState, Step, Table

FORMAT = 1


class UnknownFormat(ValueError):
    pass


def dump(table: Table) -> dict[str, Any]:
    values = {field.name: getattr(table, field.name) for field in fields(table)}
    values["places"] = values.pop("seats")
    stored: dict[str, Any] = msgspec.to_builtins(values | {"game": table.game.key})
    return {"format": FORMAT, **stored}


def load(stored: dict[str, Any]) -> Table:
    if stored["format"] != FORMAT:
        raise UnknownFormat(f"This match is in format {stored['format']}; we read {FORMAT}.")
    game = GAMES[stored["game"]]
    return Table(
        game=game,
        mode=Mode(stored["mode"]),
        staked=stored["staked"],
        state=msgspec.convert(stored["state"], game.state_type),
        seats=msgspec.convert(stored["places"], tuple[SeatState, ...]),
        automatic_turns=tuple(stored["automatic_turns"]),
        last=stored["last"] and msgspec.convert(stored["last"], Step),
        ending=stored["ending"] and Ending(stored["ending"]),
    )
