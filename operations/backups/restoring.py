"""Puts a backup into an empty hall. The file is checked whole before the hall is touched."""

import os
import subprocess
import sys
from pathlib import Path
from typing import BinaryIO

from django.conf import settings
from django.core.management import call_command
from django.db import transaction

from games.models import NextSecret
from operations import copying, database_faults
from operations.backups import archive
from operations.backups.archive import Label, Unusable


def restore(source: BinaryIO) -> Label:
    """Restore a backup of this version or an earlier one. Raises HasPlayers or Unusable."""
    copying.require_no_players()
    with archive.scratch_database(settings.DATA_DIR) as database:
        label = archive.unpack(source, database)
        _bring_up_to_date(database)
        call_command("migrate", interactive=False, verbosity=0)
        with copying.sqlite_file(database, read_only=True) as backup, transaction.atomic():
            copying.replace_everything(backup)
            # Matches since the backup may have published these. Each is drawn again when needed.
            NextSecret.objects.all().delete()
    return label


def adopt_secret_key(label: Label) -> bool:
    """Take over the old hall's generated key. False if another key was set here, or stays."""
    if label.secret_key in ("", settings.SECRET_KEY):
        return True
    if settings.SECRET_KEY_FILE is None:
        return False
    draft = settings.SECRET_KEY_FILE.with_suffix(".restored")
    try:
        draft.touch(0o600)
        draft.write_text(label.secret_key)
        draft.replace(settings.SECRET_KEY_FILE)
    except OSError:
        return False
    return True


def _bring_up_to_date(database: Path) -> None:
    with copying.sqlite_file(database, read_only=True) as backup:
        applied = database_faults.applied_migrations(backup)
    known = database_faults.known_migrations()
    if applied - known:
        raise Unusable(archive.NEWER)
    if known - applied:
        _migrate(database)


def _migrate(database: Path) -> None:
    """Migrate the unpacked copy in another process, since migrations use the default database."""
    elsewhere = {
        "DATABASE_URL": "",
        "REDIS_URL": "",
        "DICEHALL_DATA_DIR": str(database.parent),
        "DICEHALL_SECRET_KEY": settings.SECRET_KEY,
    }
    done = subprocess.run(
        [sys.executable, "-m", "django", "migrate", "--noinput", "--settings=config.settings"],
        cwd=settings.ROOT,
        env=os.environ | elsewhere,
        capture_output=True,
        text=True,
    )
    if done.returncode:
        cause = done.stderr.strip().rpartition("\n")[2]
        raise Unusable(f"it could not be brought up to this version ({cause}).")
