import pytest
from django.utils import translation

from accounts import names
from accounts.models import Player


@pytest.mark.parametrize(
    ("stored", "shown"),
    [("guest~cd9b01", "Guest"), ("deleted~2", "Deleted player"), ("guesthouse", "guesthouse")],
)
def test_guests_and_deleted_players_are_shown_by_what_they_are(stored, shown):
    assert names.shown(stored) == str(Player(username=stored)) == shown


def test_what_they_are_is_said_in_the_readers_language():
    with translation.override("zh-hans"):
        assert names.shown("guest~cd9b01") == "游客"


def test_a_rename_keeps_each_former_name(ada):
    for name in ("Grace", "Grace", "Joan"):
        ada.rename(name)
    assert [former.name for former in ada.former_names.all()] == ["Grace", "ada"]
