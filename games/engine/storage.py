"""The stored form of a table.

The fields of `Table`, `SeatState`, `Step` and each game's state are the format, so a new field is
stored and loaded by itself, and old rows get its default. A change that old rows would not survive
needs a new FORMAT, and a step in `load` that brings them up to it.
"""

from dataclasses import fields
from typing import Any

import msgspec

from games.engine import catalog
from games.engine.contract import HALL_RULES, AnyGame
from games.engine.table import Table

FORMAT = 1
#: Fields that are stored under another name than their own.
STORED_AS = {"seats": "places"}


class UnknownFormat(ValueError):
    pass


def dump(table: Table) -> dict[str, Any]:
    values = {
        STORED_AS.get(each.name, each.name): getattr(table, each.name) for each in fields(table)
    }
    named = {"game": table.game.key, "rules": table.game.rules.key}
    stored: dict[str, Any] = msgspec.to_builtins(values | named)
    return {"format": FORMAT, **stored}


def load(stored: dict[str, Any]) -> Table:
    if stored["format"] != FORMAT:
        raise UnknownFormat(f"This match is in format {stored['format']}; we read {FORMAT}.")
    game = game_of(stored)
    values: dict[str, Any] = {
        "game": game,
        "state": msgspec.convert(stored["state"], game.state_type),
    }
    for each in fields(Table):
        if each.name not in values and (key := STORED_AS.get(each.name, each.name)) in stored:
            values[each.name] = msgspec.convert(stored[key], each.type)
    return Table(**values)


def game_of(stored: dict[str, Any]) -> AnyGame:
    """The game of a stored table, under its rule set. The first rows named no rules."""
    return catalog.rule_sets(stored["game"])[stored.get("rules", HALL_RULES)]
