"""One solve of each game for a whole run, shared by its workers and the servers that they start."""

import atexit
import os
import shutil
import tempfile
from functools import cache
from pathlib import Path

from django.conf import settings

from games import solution
from games.engine.dice.game import DICE

# The first process to get here is the one that starts the others, so they inherit this.
if "TESTS_SHARED_DIR" not in os.environ:
    os.environ["TESTS_SHARED_DIR"] = tempfile.mkdtemp(prefix="dicehall-shared-")
    atexit.register(shutil.rmtree, os.environ["TESTS_SHARED_DIR"], ignore_errors=True)
SHARED = Path(os.environ["TESTS_SHARED_DIR"])


@cache
def _shared_file(solver):
    store = solution.Store(SHARED / solver.file_name, solver)
    store.wait()
    return store.path


def provide(data_directory, game=DICE):
    data_directory.mkdir(parents=True, exist_ok=True)
    shutil.copy(_shared_file(game.solver), data_directory)


@cache
def solution_of(game):
    """The game's solution, which the hall in this process then has too. None without a solver."""
    if game.solver is None:
        return None
    provide(settings.DATA_DIR, game)
    return solution.wait(game)
