"""The statements of a move, written out.

The ORM takes several times longer to compose these than the database takes to run them. Values
still pass through the models' own fields, so the two cannot disagree about what is stored.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.db.models import Field, Model
from django.utils import timezone

from games.engine.table import Step
from games.models import Match, Move

MATCH_FIELDS = Match._meta.concrete_fields
ATTRIBUTES = [field.attname for field in MATCH_FIELDS]
MOVE_FIELDS = ("match", "version", "seat", "record", "automatic", "created_at")
CHANGED_FIELDS = ("version", "state", "due_at", "on_clock")


def lock_match(match_id: UUID) -> Match:
    database = connections[DEFAULT_DB_ALIAS]
    # SQLite has no row locks. Its transactions take the whole database's as they begin.
    lock = " FOR NO KEY UPDATE" if database.features.has_select_for_update else ""
    with database.cursor() as cursor:
        cursor.execute(_select() + lock, _prepared(database, Match, ("id",), [match_id]))
        if (found := cursor.fetchone()) is None:
            raise Match.DoesNotExist(f"There is no match {match_id}.")
    values = list(found)
    for index, column, convert in _converters():
        values[index] = convert(values[index], column, database)
    return Match.from_db(DEFAULT_DB_ALIAS, ATTRIBUTES, values)


def store_move(match: Match, step: Step) -> None:
    """Append the step, and save what it changed."""
    database = connections[DEFAULT_DB_ALIAS]
    made = [match.pk, match.version, step.seat, step.record, step.automatic, timezone.now()]
    changed = [*(getattr(match, name) for name in CHANGED_FIELDS), match.pk]
    move = _prepared(database, Move, MOVE_FIELDS, made)
    changes = _prepared(database, Match, (*CHANGED_FIELDS, "id"), changed)
    with database.cursor() as cursor:
        if database.vendor == "postgresql":
            cursor.execute(f"WITH appended AS ({_insert()}) {_update()}", move + changes)
        else:
            cursor.execute(_insert(), move)
            cursor.execute(_update(), changes)


def _prepared(
    database: Database, model: type[Model], names: tuple[str, ...], values: Sequence[Any]
) -> list[Any]:
    pairs = zip(_fields(model, names), values, strict=True)
    return [field.get_db_prep_save(value, database) for field, value in pairs]


@cache
def _select() -> str:
    columns = ", ".join(f'"{field.column}"' for field in MATCH_FIELDS)
    return f"SELECT {columns} FROM {Match._meta.db_table} WHERE id = %s"


@cache
def _insert() -> str:
    columns = ", ".join(f'"{field.column}"' for field in _fields(Move, MOVE_FIELDS))
    places = ", ".join(["%s"] * len(MOVE_FIELDS))
    return f"INSERT INTO {Move._meta.db_table} ({columns}) VALUES ({places})"


@cache
def _update() -> str:
    changes = ", ".join(f'"{field.column}" = %s' for field in _fields(Match, CHANGED_FIELDS))
    return f"UPDATE {Match._meta.db_table} SET {changes} WHERE id = %s"


@cache
def _fields(model: type[Model], names: tuple[str, ...]) -> list["Field[Any, Any]"]:
    by_name = {field.name: field for field in model._meta.concrete_fields}
    return [by_name[name] for name in names]


@cache
def _converters() -> list[tuple[int, Any, Callable[..., Any]]]:
    """What the ORM would apply to each column as it comes from the database."""
    database = connections[DEFAULT_DB_ALIAS]
    columns = [field.get_col(Match._meta.db_table) for field in MATCH_FIELDS]
    return [
        (index, column, convert)
        for index, column in enumerate(columns)
        for convert in database.ops.get_db_converters(column) + column.get_db_converters(database)
    ]
