"""Inserts and updates of whole rows. Unlike `Model.save`, these send no signal."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.db.models import Field, Model
from django.db.models.expressions import DatabaseDefault

from accounts.sql import statements

Names = tuple[str, ...]


def insert(*rows: Model) -> None:
    """Insert rows of one model. A row that comes alone is given the id that it got."""
    if not rows:
        return
    database, first = connections[DEFAULT_DB_ALIAS], rows[0]
    sql, values = _insertion(database, rows)
    wants_id, can_return = len(rows) == 1 and first.pk is None, database.vendor != "sqlite"
    cursor = statements.execute(database, sql + " RETURNING id" * (wants_id and can_return), values)
    if wants_id:
        first.pk = cursor.fetchone()[0] if can_return else cursor.lastrowid
    for row in rows:
        row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS


def add_up(rows: Sequence[Model], *, same: Names, summed: Names) -> None:
    """Insert the rows, or add their `summed` fields to those of the stored row that is the `same`.

    No two of the rows may be the same. They are locked in the order in which they come.
    """
    if not rows:
        return
    database, model = connections[DEFAULT_DB_ALIAS], type(rows[0])
    sql, values = _insertion(database, rows)
    sums = ", ".join(
        f"{column} = {model._meta.db_table}.{column} + excluded.{column}"
        for column in columns(model, summed)
    )
    with database.cursor() as cursor:
        conflict = ", ".join(columns(model, same))
        cursor.execute(f"{sql} ON CONFLICT ({conflict}) DO UPDATE SET {sums}", values)


def update(row: Model, *names: str) -> None:
    """Store the fields with these attribute names, or else every field."""
    database, model = connections[DEFAULT_DB_ALIAS], type(row)
    key, names = model._meta.pk.attname, names or _all_but_the_key(model)
    statements.execute(database, update_sql(model, names), prepared(database, row, (*names, key)))


def prepared(database: Database, row: Model, names: Names) -> list[Any]:
    """Return the values of the row's fields as the database takes them."""
    values = ((field, getattr(row, field.attname)) for field in _fields(type(row), names))
    return [
        field.get_db_prep_save(
            field.db_default if isinstance(value, DatabaseDefault) else value, database
        )
        for field, value in values
    ]


@cache
def update_sql(model: type[Model], names: Names) -> str:
    """The statement takes the values of these fields, and then that of the key."""
    changes = ", ".join(f"{column} = %s" for column in columns(model, names))
    return f'UPDATE {model._meta.db_table} SET {changes} WHERE "{model._meta.pk.column}" = %s'


@cache
def inserted_fields(model: type[Model]) -> Names:
    own = model._meta.concrete_fields
    return tuple(field.attname for field in own if field is not model._meta.auto_field)


@cache
def columns(model: type[Model], names: Names) -> Names:
    return tuple(f'"{field.column}"' for field in _fields(model, names))


def _insertion(database: Database, rows: Sequence[Model]) -> tuple[str, list[Any]]:
    model = type(rows[0])
    names = inserted_fields(model)
    places = ", ".join([f"({', '.join(['%s'] * len(names))})"] * len(rows))
    sql = f"INSERT INTO {model._meta.db_table} ({', '.join(columns(model, names))}) VALUES {places}"
    return sql, [value for row in rows for value in prepared(database, row, names)]


@cache
def _all_but_the_key(model: type[Model]) -> Names:
    return tuple(field.attname for field in model._meta.concrete_fields if not field.primary_key)


@cache
def _fields(model: type[Model], names: Names) -> list["Field[Any, Any]"]:
    by_name = {field.attname: field for field in model._meta.concrete_fields}
    return [by_name[name] for name in names]
