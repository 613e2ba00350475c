from importlib import import_module
from unicodedata import is_normalized

import pytest
from confusable_homoglyphs.confusables import confusables_data
from django.apps import apps
from django.contrib.auth import get_user
from django.core.exceptions import ValidationError
from django.core.management import CommandError, call_command
from django.db import IntegrityError
from django.test import Client
from django.utils import translation

from accounts import confusables, names
from accounts.models import Player
from tests.helpers import PASSWORD, sign_up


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


@pytest.mark.parametrize(
    ("taken", "tried"),
    [
        ("alice", "\u0430lice"),
        ("ALICE", "\u0430lice"),
        ("Alice", "AIice"),
        ("BOB", "\u0412\u041e\u0412"),
        ("BOB", "B0B"),
        ("coco", "\u0441\u043e\u0441\u043e"),
        ("tom", "torn"),
        ("Zoë", "Zo\u0451"),
        ("力", "カ"),
        ("\u0643\u0631\u064a\u0645", "\u06a9\u0631\u06cc\u0645"),
    ],
)
def test_a_name_that_looks_like_another_is_refused_even_in_a_race(hall, taken, tried):
    sign_up(taken)
    with pytest.raises(ValidationError, match="looks too much like"):
        Player.objects.clean_new_name(tried)
    with pytest.raises(IntegrityError):
        sign_up(tried)


def test_honest_names_in_every_script_live_side_by_side(hall):
    honest = "ali all mia Zoe Zoë Алиса Борис Ωμέγα 李雷 李蕾 Li李 さくら 민준 हिन्दी علي דוד สมชาย"
    for name in honest.split():
        sign_up(Player.objects.clean_new_name(name))
    assert Player.objects.count() == len(honest.split())


@pytest.mark.parametrize("name", ["St\u0430ff", "H0USE", "MARL0W", "Guest", "游客"])
def test_nobody_can_look_like_the_house_or_a_guest(name):
    assert names.is_reserved(name)


def test_renames_and_superusers_follow_the_same_rule(ada, bob):
    with pytest.raises(ValidationError, match="looks too much like"):
        bob.rename("\u0430da")
    with pytest.raises(CommandError, match="looks too much like"):
        call_command("createsuperuser", "--noinput", username="\u0430da", verbosity=0)
    ada.rename("Grace")
    bob.refresh_from_db()
    bob.rename("\u0430da")
    assert Player.objects.get(pk=bob.pk).skeleton == "ada"


def test_look_alikes_from_before_the_rule_go_on_working(hall, client):
    first, second = sign_up("alice"), sign_up("other")
    Player.objects.filter(pk=second.pk).update(username="\u0430lice", name_key="\u0430lice")
    Player.objects.update(skeleton=None, lower_skeleton=None)
    import_module("accounts.migrations.0004_fill_skeletons").fill_skeletons(apps, None)
    client.post("/accounts/login/", {"login": "\u0430lice", "password": PASSWORD})
    assert get_user(client) == second
    get_user(client).save()
    first.rename("Grace")
    with pytest.raises(ValidationError, match="looks too much like"):
        Player.objects.clean_new_name("alic\u0435")


def told_of(name, client):
    return f"your name to \u2068{name}" in client.get("/", headers={"Accept": "text/html"}).text


def test_a_renamed_player_is_told_once(as_ada, ada):
    ada.rename("Grace")
    assert [told_of("Grace", as_ada) for _ in range(2)] == [True, False]


def test_a_former_name_logs_in_with_a_reminder_even_once_somebody_else_has_it(ada):
    ada.rename("Grace")
    heir = Player.objects.create_user("Ada", password="another good one")
    for password, player in [(PASSWORD, ada), (PASSWORD, ada), ("another good one", heir)]:
        client = Client()
        client.post("/accounts/login/", {"login": "ADA", "password": password})
        assert (get_user(client), told_of("Grace", client)) == (player, player == ada)


def test_every_pair_in_unicodes_data_has_one_skeleton():
    pairs = [(text, alike["c"]) for text, alikes in confusables_data.items() for alike in alikes]
    bare = [[text.strip(confusables.DIRECTION_MARK) for text in pair] for pair in pairs]
    plain = [pair for pair in bare if all(is_normalized("NFKD", text) for text in pair)]
    assert len(plain) > 3000
    assert [pair for pair in plain if len(set(map(confusables.skeleton, pair))) > 1] == []
