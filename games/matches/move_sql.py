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

from games.engine.table import Step
from games.models import Match, Move

MATCH_FIELDS = Match._meta.concrete_fields
ATTRIBUTES = [field.attname for field in MATCH_FIELDS]
MOVE_FIELDS = tuple(field.attname for field in Move._meta.concrete_fields if not field.primary_key)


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
    match = Match.from_db(DEFAULT_DB_ALIAS, ATTRIBUTES, values)
    match.as_stored = dict(zip(ATTRIBUTES, values, strict=True))
    return match


def store_move(match: Match, step: Step) -> None:
    """Append the step to a locked match, and save whichever of its fields have changed."""
    database = connections[DEFAULT_DB_ALIAS]
    row = Move(match_id=match.pk, version=match.version, **vars(step))
    move = _prepared(database, Move, MOVE_FIELDS, [getattr(row, name) for name in MOVE_FIELDS])
    changed = _take_changes(match)
    update = _update(tuple(changed))
    changes = _prepared(database, Match, (*changed, "id"), [*changed.values(), match.pk])
    with database.cursor() as cursor:
        if database.vendor == "postgresql":
            cursor.execute(f"WITH appended AS ({_insert()}) {update}", move + changes)
        else:
            cursor.execute(_insert(), move)
            cursor.execute(update, changes)


def store_changes(match: Match) -> None:
    """Save whichever fields of a locked match have changed."""
    match.save(update_fields=list(_take_changes(match)))


def _take_changes(match: Match) -> dict[str, Any]:
    """The fields that were given another value. A JSON value is replaced, never edited in place."""
    now = vars(match)
    changed = {name: now[name] for name, was in match.as_stored.items() if now[name] != was}
    match.as_stored |= changed
    return changed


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
def _update(names: tuple[str, ...]) -> str:
    changes = ", ".join(f'"{field.column}" = %s' for field in _fields(Match, names))
    return f"UPDATE {Match._meta.db_table} SET {changes} WHERE id = %s"


@cache
def _fields(model: type[Model], names: tuple[str, ...]) -> list["Field[Any, Any]"]:
    by_name = {field.attname: field for field in model._meta.concrete_fields}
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
