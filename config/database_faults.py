"""Says in one line why a command cannot use the database."""

from django.db import DatabaseError, OperationalError, ProgrammingError, connection
from django.db.migrations.executor import MigrationExecutor

NOT_MIGRATED = "The database is not set up for this version yet. Run `dicehall migrate` first."


def explain(error: DatabaseError) -> str | None:
    """The line for an operator, or None for an error that looks like a bug in the code."""
    cause = str(error).strip().partition("\n")[0]
    # SQLite's damage is the one error that has no narrower class.
    if type(error) is DatabaseError and connection.vendor == "sqlite":
        file = connection.settings_dict["NAME"]
        return f"The database {file} is damaged ({cause}). Restore it from a backup."
    is_missing = isinstance(error, ProgrammingError) or cause.startswith("no such ")
    if is_missing and lacks_migrations():
        return NOT_MIGRATED
    return f"Cannot use the database: {cause}" if isinstance(error, OperationalError) else None


def lacks_migrations() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def check_for_damage() -> None:
    """Read through an SQLite file, since a damaged page would otherwise fail only its requests."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            (verdict,) = cursor.execute("PRAGMA quick_check(1)").fetchone()
        if verdict != "ok":
            raise DatabaseError(verdict.splitlines()[-1])
