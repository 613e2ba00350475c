"""The solution of Dice, worked out once and kept on disk for every process to share."""

import logging
import os
import threading
from contextlib import ExitStack, suppress
from functools import cache
from hashlib import sha256
from pathlib import Path

import numpy as np
from django.conf import settings
from filelock import FileLock

from games.engine.contract import Level
from games.engine.dice import solver
from games.engine.dice.game import DICE
from games.engine.dice.solver import Solution

logger = logging.getLogger(__name__)

FILE_NAME = "dice-solution.bin"
#: Goes up when the table's layout or meaning changes.
FORMAT = b"1"
NUMBER = np.dtype("<f8")
SEAL_BYTES = sha256().digest_size


class Store:
    """The file is a seal and then the table. The seal covers the rules as well as the table."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._solution: Solution | None = None
        self._fetching = threading.Lock()

    def ready(self) -> Solution | None:
        if self._solution is None and not self._fetching.locked():
            if solution := self._read():
                self._solution = solution
            else:
                self.warm()
        return self._solution

    def warm(self) -> None:
        """The thread is a daemon, so it never delays an exit. Its file lock ends with it."""
        threading.Thread(target=self.wait, name="dice-solver", daemon=True).start()

    def wait(self) -> Solution:
        with self._fetching:
            solution = self._solution = self._solution or self._read() or self._build()
        return solution

    def _build(self) -> Solution:
        with ExitStack() as held:
            # The lock only saves work, so a folder that cannot hold one is no obstacle.
            with suppress(OSError):
                held.enter_context(FileLock(self.path.with_suffix(".lock")))
            if solution := self._read():
                return solution
            solution = solver.solve()
            self._write(solution)
            return solution

    def _read(self) -> Solution | None:
        try:
            stored = self.path.read_bytes()
        except OSError:
            return None
        if stored[:SEAL_BYTES] != _seal(table := stored[SEAL_BYTES:]):
            return None
        return Solution(np.frombuffer(table, NUMBER).reshape(solver.FULL + 1, -1))

    def _write(self, solution: Solution) -> None:
        table, draft = solution.table.astype(NUMBER).tobytes(), self.path.with_suffix(".part")
        try:
            draft.write_bytes(_seal(table) + table)
            draft.replace(self.path)
        except OSError as error:
            logger.warning("The Dice solution was not saved, so each start solves it: %s", error)


def ready() -> Solution | None:
    """Never waits for a solve. None means that one is under way, in this process or another."""
    return _store().ready()


def wait() -> Solution:
    """For commands and tests: this may take seconds."""
    return _store().wait()


def warm() -> None:
    _store().warm()


def is_used_by(game: str, player: str) -> bool:
    return game == DICE.key and player == Level.EXPERT


@cache
def _store() -> Store:
    return Store(settings.DATA_DIR / FILE_NAME)


if hasattr(os, "register_at_fork"):
    # A forked worker has its parent's lock, but not the thread that would release it.
    os.register_at_fork(after_in_child=_store.cache_clear)


def _seal(table: bytes) -> bytes:
    return sha256(FORMAT + solver.fingerprint() + table).digest()
