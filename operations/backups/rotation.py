"""Beat's backups: one a day in the operator's folder, of which the newest few are kept."""

import logging
import shutil
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.utils import timezone
from filelock import FileLock, Timeout

from accounts.models import Player
from operations.backups import archive, taking
from operations.models import LastBackup

logger = logging.getLogger(__name__)

EVERY = timedelta(days=1)
RETRY_AFTER = timedelta(minutes=15)
NAME = "dicehall-%Y%m%d-%H%M%S.backup"


def kept_in(folder: Path) -> dict[datetime, Path]:
    """Find beat's backups by when they were taken. Files with other names are the operator's."""
    found = {}
    for file in folder.glob("dicehall-*.backup"):
        with suppress(ValueError):
            found[datetime.strptime(file.name, NAME).replace(tzinfo=UTC)] = file
    return found


def back_up_if_due() -> None:
    folder = settings.BACKUP_DIR
    if folder is None or not _is_due(folder):
        return
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Another worker may be at it, or may just have finished.
        with suppress(Timeout), FileLock(folder / ".lock", timeout=0):
            if _is_due(folder):
                _rotate(folder)
    except taking.FAULTS as fault:
        failure = f"{folder}: {taking.cause_of(fault)}"
        logger.error("The backup failed. %s", failure)
        failed = {"failed_at": timezone.now(), "failure": failure}
        LastBackup.objects.update_or_create(pk=1, defaults=failed)


def _is_due(folder: Path) -> bool:
    now = timezone.now()
    if any(now - EVERY < taken_at <= now for taken_at in kept_in(folder)):
        return False
    if LastBackup.objects.filter(failed_at__range=(now - RETRY_AFTER, now)).exists():
        return False
    # A hall that has lost its database must not push out the backups that would bring it back.
    return Player.objects.exists()


def _rotate(folder: Path) -> None:
    """Take a backup, and only then remove the oldest."""
    for left_by_a_crash in folder.glob(f"{archive.SCRATCH_PREFIX}*"):
        if timezone.now().timestamp() - left_by_a_crash.stat().st_mtime > EVERY.total_seconds():
            shutil.rmtree(left_by_a_crash)
    earlier = [file for _taken_at, file in sorted(kept_in(folder).items(), reverse=True)]
    taking.to_file(folder / timezone.now().strftime(NAME))
    for file in earlier[settings.BACKUPS_KEPT - 1 :]:
        file.unlink(missing_ok=True)
