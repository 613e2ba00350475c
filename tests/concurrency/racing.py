"""Runs operations on real threads and connections, in the worst order."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Barrier, BrokenBarrierError

import pytest
from django.db import IntegrityError, connection
from django.db.models import QuerySet

from accounts.refusals import Refusal

PATIENCE = 0.3
#: Anywhere in a statement, because a move is stored by one that begins with WITH.
WRITE = re.compile(r'\bINSERT INTO\b|\bUPDATE [\w"]+ SET\b')


def race(*operations, table=""):
    """Each thread stops before its first write, or its first to `table`, until all are that far.

    Without a lock, all have by then read the same stale rows. With one, the others are waiting for
    it, so the first goes on when its patience runs out. A refusal is returned as its code,
    and a write that the database turns down as the name of the constraint.
    """
    all_have_read = Barrier(len(operations))

    def run(operation):
        has_written = []

        def pause_before_first_write(execute, sql, *arguments):
            if WRITE.search(sql) and table in sql and not has_written:
                has_written.append(True)
                with suppress(BrokenBarrierError):
                    all_have_read.wait(PATIENCE)
            return execute(sql, *arguments)

        try:
            with connection.execute_wrapper(pause_before_first_write):
                result = operation()
        except Refusal as refusal:
            return refusal.code
        except IntegrityError as error:
            return error.__cause__.diag.constraint_name
        finally:
            connection.close()
        refusal = getattr(result, "refusal", None)
        return refusal.code if refusal else "done"

    with ThreadPoolExecutor(len(operations)) as threads:
        return list(threads.map(run, operations))


def take_the_locks_away(monkeypatch):
    """For a control. No thread then waits for another, so the barrier can be patient."""
    monkeypatch.setattr(QuerySet, "select_for_update", lambda rows, **options: rows)
    monkeypatch.setattr(type(connection.features), "has_select_for_update", False)
    monkeypatch.setitem(globals(), "PATIENCE", 10)


def both_ways(races):
    """Make the two tests of each race: as the code is, and as a control without its row locks.

    `races` gives for each scenario the endings that are right, and the harm that the locks prevent.
    """
    each_race = pytest.mark.parametrize("scenario", races)

    @each_race
    def ends_well(ada, monkeypatch, scenario):
        assert scenario(ada, monkeypatch) in races[scenario]["well"]

    @each_race
    @pytest.mark.cooks_the_books
    def control(ada, monkeypatch, scenario):
        take_the_locks_away(monkeypatch)
        ending = scenario(ada, monkeypatch)
        assert ending not in races[scenario]["well"]
        assert ending in races[scenario]["unlocked"]

    return ends_well, control
