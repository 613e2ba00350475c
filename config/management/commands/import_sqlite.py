"""Copies a hall from SQLite to PostgreSQL, row by row.

`dumpdata` would round the timestamps, and `loaddata` collide with the migrations' own rows.
"""

from argparse import ArgumentParser
from itertools import islice
from pathlib import Path
from typing import Any

from django.apps import apps
from django.core.management import BaseCommand, CommandError, call_command
from django.core.management.color import no_style
from django.db import DatabaseError, connection, connections, transaction
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from accounts.models import Player
from staff import audits

SOURCE = "sqlite"
BATCH = 2000


class Command(BaseCommand):
    help = "Copy a stopped hall from its SQLite file into the empty PostgreSQL of DATABASE_URL."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="dicehall.sqlite3, in the old data directory.")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if connection.vendor != "postgresql":
            raise CommandError("Set DATABASE_URL to the PostgreSQL database to copy into.")
        try:
            call_command("migrate", interactive=False, verbosity=0)
            open_source(file)
            rows = copy_everything()
        except DatabaseError as error:
            raise CommandError(f"Nothing was copied: {str(error).splitlines()[0]}") from None
        self.stdout.write(f"Copied {rows:,} rows, and the ledger adds up.")


def open_source(file: Path) -> None:
    if not file.is_file():
        raise CommandError(f"There is no file {file}.")
    source = {"ENGINE": "django.db.backends.sqlite3", "NAME": f"{file.resolve().as_uri()}?mode=ro"}
    connections.settings[SOURCE] = connections.configure_settings({"default": source})["default"]
    theirs, ours = (
        set(MigrationRecorder(database).applied_migrations())
        for database in (connections[SOURCE], connection)
    )
    if theirs != ours:
        raise CommandError(
            f"{file} is not a hall of this version. Run `dicehall migrate` on it first."
        )


@transaction.atomic
def copy_everything() -> int:
    if Player.objects.exists():
        raise CommandError("The PostgreSQL database already has players. Use an empty one.")
    models = apps.get_models(include_auto_created=True)
    _run(connection.ops.sql_flush(no_style(), [model._meta.db_table for model in models]))
    # One reading of the file, in case its hall was not stopped after all.
    with transaction.atomic(using=SOURCE):
        rows = sum(map(_copy, models))
    _run(connection.ops.sequence_reset_sql(no_style(), models))
    if differences := audits.run().differences:
        raise CommandError(f"Nothing was copied: the ledger has {differences} differences.")
    return rows


def _copy(model: type[Model]) -> int:
    """Copy one table. Any order will do, since PostgreSQL checks foreign keys at the commit."""
    rows, copied = model._base_manager.using(SOURCE).order_by().iterator(BATCH), 0
    while batch := list(islice(rows, BATCH)):
        copied += len(model._base_manager.bulk_create(batch))
    return copied


def _run(statements: list[str]) -> None:
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)
