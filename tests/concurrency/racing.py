"""Runs operations on real threads and connections, in the worst order."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Barrier, BrokenBarrierError

from django.db import connection

from accounts.refusals import Refusal

PATIENCE = 0.3
#: Anywhere in a statement, because a move is stored by one that begins with WITH.
WRITE = re.compile(r'\bINSERT INTO\b|\bUPDATE [\w"]+ SET\b')


def race(*operations):
    """Each thread stops before its first write until all have got that far.

    Without a lock, all have by then read the same stale rows. With one, the others are waiting for
    it, so the first goes on when its patience runs out. A refusal is returned as its code.
    """
    all_have_read = Barrier(len(operations))

    def run(operation):
        has_written = []

        def pause_before_first_write(execute, sql, *arguments):
            if WRITE.search(sql) and not has_written:
                has_written.append(True)
                with suppress(BrokenBarrierError):
                    all_have_read.wait(PATIENCE)
            return execute(sql, *arguments)

        try:
            with connection.execute_wrapper(pause_before_first_write):
                result = operation()
        except Refusal as refusal:
            return refusal.code
        finally:
            connection.close()
        refusal = getattr(result, "refusal", None)
        return refusal.code if refusal else "done"

    with ThreadPoolExecutor(len(operations)) as threads:
        return list(threads.map(run, operations))
