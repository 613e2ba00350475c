"""Strict readers for the fields of a move that came from outside."""

from collections.abc import Mapping
from enum import StrEnum
from typing import TypeVar

from games.engine.errors import Malformed
from games.engine.words import gettext_noop

Fields = Mapping[str, object]
Choice = TypeVar("Choice", bound=StrEnum)

LARGEST_NUMBER = 2**31 - 1


def whole_number(fields: Fields, name: str, among: range = range(LARGEST_NUMBER + 1)) -> int:
    value = fields.get(name)
    # `True` is an int to Python, but not to whoever sent it.
    if type(value) is not int or value not in among:
        raise Malformed(
            gettext_noop("“%(name)s” must be a whole number from %(low)d to %(high)d."),
            name=name,
            low=among[0],
            high=among[-1],
        )
    return value


def distinct_numbers(fields: Fields, name: str, among: range) -> tuple[int, ...]:
    values = fields.get(name, [])
    if not (
        isinstance(values, list)
        and all(type(value) is int and value in among for value in values)
        and len(set(values)) == len(values)
    ):
        raise Malformed(
            gettext_noop("“%(name)s” must list different numbers from %(low)d to %(high)d."),
            name=name,
            low=among[0],
            high=among[-1],
        )
    return tuple(sorted(values))


def flag(fields: Fields, name: str) -> bool:
    value = fields.get(name, False)
    if not isinstance(value, bool):
        raise Malformed(gettext_noop("“%(name)s” must be true or false."), name=name)
    return value


def choice(fields: Fields, name: str, choices: type[Choice]) -> Choice:
    for candidate in choices:
        if candidate == fields.get(name):
            return candidate
    raise Malformed(
        gettext_noop("“%(name)s” must be one of: %(choices)s."),
        name=name,
        choices=", ".join(choices),
    )


def unknown_type() -> Malformed:
    return Malformed(gettext_noop("“type” does not name a move of this game."))
