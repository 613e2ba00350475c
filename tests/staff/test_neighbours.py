from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts import addresses
from accounts.models import FOR_GOOD, AddressUse, Player
from profiles import deletion
from staff import neighbours, tasks
from tests.helpers import PASSWORD, gather, move, sign_up


def visit(player, address):
    login = {"login": player.username, "password": PASSWORD}
    Client(REMOTE_ADDR=address).post("/accounts/login/", login)


def beside(player):
    return [each.player for each in neighbours.of(player)]


@pytest.mark.parametrize(
    ("first", "second", "shared"),
    [
        ("192.0.2.1", "192.0.2.1", True),
        ("192.0.2.1", "192.0.2.2", False),
        ("192.0.2.1", "::ffff:192.0.2.1", True),
        ("2001:db8:0:1::5", "2001:db8:0:1:aa::9", True),
        ("2001:db8:0:1::5", "2001:db8:0:2::5", False),
        ("unknown", "unknown", False),
    ],
)
def test_accounts_are_neighbours_when_they_share_an_address(ada, bob, first, second, shared):
    visit(ada, first)
    visit(bob, second)
    assert beside(ada) == [bob] * shared


def test_the_hash_depends_on_the_halls_key(ada, settings):
    visit(ada, "192.0.2.1")
    settings.SECRET_KEY = "another"
    visit(ada, "192.0.2.1")
    assert AddressUse.objects.count() == 2


def test_a_login_that_moves_is_noted_at_each_address_once_a_day(as_ada):
    for address in ("192.0.2.1", "192.0.2.2"):
        as_ada.get("/wallet/", REMOTE_ADDR=address)
    assert AddressUse.objects.all().delete()[0] == 2
    as_ada.get("/wallet/", REMOTE_ADDR="192.0.2.2")
    assert not AddressUse.objects.exists()


def test_an_address_is_forgotten_after_thirty_days_or_with_its_account(ada, bob, cyd, settings):
    for player, days in ((ada, 0), (bob, 29), (cyd, 30)):
        visit(player, "192.0.2.1")
        AddressUse.objects.filter(player=player).update(seen_at=timezone.now() - timedelta(days))
    assert beside(ada) == [bob]
    assert settings.CELERY_BEAT_SCHEDULE["records"]["task"] == tasks.forget_old_records.name
    tasks.forget_old_records()
    deletion.delete_account(bob.pk)
    assert [use.player for use in AddressUse.objects.all()] == [ada]


def test_the_page_shows_the_points_that_passed_each_way(as_boss, ada, bob, cyd):
    for player in (ada, bob):
        visit(player, "192.0.2.1")
    for winner, loser, stake in (
        (ada, bob, 1000),
        (ada, bob, 2000),
        (bob, ada, 500),
        (ada, cyd, 500),
    ):
        move(gather(winner, loser, stake=stake), "leave", seat=1)
    gather(ada, bob)
    page = as_boss.get(f"/admin/accounts/player/{ada.pk}/change/")
    (neighbour,) = page.context["neighbours"]
    assert (neighbour.player, neighbour.matches, neighbour.won, neighbour.lost) == (
        bob,
        3,
        3000,
        500,
    )
    assert "a hint, not proof" in page.text


def test_a_crowded_address_shows_the_suspended_first_and_bars_nobody(ada, bob, monkeypatch):
    monkeypatch.setattr(neighbours, "SHOWN", 2)
    visit(bob, "192.0.2.1")
    Player.objects.filter(pk=bob.pk).update(suspended_until=FOR_GOOD)
    others = [sign_up("one"), sign_up("two")]
    for player in (ada, *others):
        visit(player, "192.0.2.1")
    assert addresses.shared_with(ada.pk).count() == 3
    assert beside(ada) == [bob, others[1]]
