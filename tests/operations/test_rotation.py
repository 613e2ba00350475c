"""Beat's daily backups, and what the console and the doctor say of them."""

from datetime import timedelta

import pytest
from django.utils import timezone

from operations import tasks
from operations.backups import rotation
from operations.doctor import stores
from operations.models import LastBackup
from tests.helpers import sign_up

pytestmark = pytest.mark.usefixtures("transactional_db", "hall")


@pytest.fixture
def folder(settings, tmp_path):
    settings.BACKUP_DIR, settings.BACKUPS_KEPT = tmp_path / "backups", 3
    settings.BACKUP_DIR.mkdir()
    return settings.BACKUP_DIR


def taken_days_ago(folder, *ages):
    files = [folder / (timezone.now() - timedelta(age)).strftime(rotation.NAME) for age in ages]
    for file in files:
        file.touch()
    return files


def figure(as_boss):
    page = as_boss.get("/admin/").text
    return page[page.rindex("<div", 0, page.index("Last backup")) :].partition("</div>")[0]


def test_one_is_taken_each_day_and_the_oldest_make_way(folder, as_boss):
    earlier = taken_days_ago(folder, 1.5, 2, 3, 4)
    (own := folder / "dicehall-before-upgrade.backup").touch()
    assert stores.backups().verdict == "WRONG"
    assert "None yet" in figure(as_boss)

    for _twice in range(2):
        tasks.back_up()
    (new,) = set(folder.glob("*.backup")) - {own, *earlier}
    assert new.stat().st_size
    assert [file.exists() for file in (own, *earlier)] == [True, True, True, False, False]
    assert stores.backups().verdict == "ok"
    assert "alarm" not in figure(as_boss)

    LastBackup.objects.update(taken_at=timezone.now() - timedelta(days=2))
    assert "2\xa0days ago" in figure(as_boss)
    assert "alarm" in figure(as_boss)


def test_a_hall_that_has_lost_its_players_pushes_out_no_backup(folder):
    earlier = taken_days_ago(folder, 2, 3, 4)
    tasks.back_up()
    assert set(folder.iterdir()) == set(earlier)


def test_a_failure_is_shown_and_is_tried_again_after_a_pause(folder, as_boss):
    folder.rmdir()
    folder.touch()
    tasks.back_up()
    assert "alarm" in figure(as_boss)

    folder.unlink()
    tasks.back_up()
    assert not rotation.kept_in(folder)
    assert "File exists" in stores.backups().text

    LastBackup.objects.update(failed_at=timezone.now() - rotation.RETRY_AFTER)
    tasks.back_up()
    assert rotation.kept_in(folder)
    assert "alarm" not in figure(as_boss)


def test_without_a_folder_none_is_taken_and_that_is_only_a_note():
    sign_up("ada")
    tasks.back_up()
    assert not LastBackup.objects.exists()
    assert stores.backups().verdict == "note"
