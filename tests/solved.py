"""One solve of Dice for a whole run, shared by its workers and the servers that they start."""

import atexit
import os
import shutil
import tempfile
from functools import cache
from pathlib import Path

from games.solution import FILE_NAME, Store

# The first process to get here is the one that starts the others, so they inherit this.
if "TESTS_SHARED_DIR" not in os.environ:
    os.environ["TESTS_SHARED_DIR"] = tempfile.mkdtemp(prefix="dicehall-shared-")
    atexit.register(shutil.rmtree, os.environ["TESTS_SHARED_DIR"], ignore_errors=True)
SHARED = Path(os.environ["TESTS_SHARED_DIR"])


@cache
def _shared_file():
    store = Store(SHARED / FILE_NAME)
    store.wait()
    return store.path


def provide(data_directory):
    data_directory.mkdir(parents=True, exist_ok=True)
    shutil.copy(_shared_file(), data_directory)
