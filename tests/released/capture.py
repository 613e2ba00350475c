"""Made the files in tests/stored/release/. It is kept to show how; those files never change.

mkdir /tmp/old && git archive 808b9b8 | tar -x -C /tmp/old
cp -r tests/released /tmp/old/tests/ && cd /tmp/old
python -m tests.released.capture OUT
scripts/with-services python -m tests.released.capture OUT
"""

import json
import lzma
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import django
from django.core.management import call_command
from django.db import connection

from deploy.programs import find
from tests.released import dates

SECRET_KEY = "signs the sessions of the stored halls, and nothing else"
#: Lines of a dump that only psql, or only the newest PostgreSQL, would understand.
UNPORTABLE = re.compile(rb"^(\\(un)?restrict|SET transaction_timeout) .*\n", re.MULTILINE)


def capture(out, scratch):
    os.environ.update(
        DJANGO_SETTINGS_MODULE="config.settings",
        DICEHALL_DATA_DIR=str(scratch),
        DICEHALL_SECRET_KEY=SECRET_KEY,
        DICEHALL_ALLOWED_HOSTS="testserver",
        DICEHALL_RATE_LIMITS="off",
    )
    django.setup()
    from tests.released import readings, surface, write_hall

    call_command("migrate", verbosity=0)
    logins = write_hall.write()
    with dates.set_to(dates.READ_AT, ticking=False):
        read = {"logins": logins, "readings": readings.everything(logins)}
    (out / f"{connection.vendor}.json.xz").write_bytes(lzma.compress(json.dumps(read).encode()))
    (out / f"{connection.vendor}.db.xz").write_bytes(lzma.compress(_database(scratch)))
    if connection.vendor == "sqlite":
        (out / "surface.json").write_text(json.dumps(surface.everything(), indent=1) + "\n")


def _database(scratch):
    """SQLite's file, or PostgreSQL's dump."""
    if connection.vendor == "sqlite":
        connection.cursor().execute("VACUUM INTO %s", [str(scratch / "copy")])
        return (scratch / "copy").read_bytes()
    dump = [find("pg_dump", "postgresql"), "--inserts", "--no-owner", os.environ["DATABASE_URL"]]
    return UNPORTABLE.sub(b"", subprocess.check_output(dump))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        capture(Path(sys.argv[1]), Path(folder))
