"""Each race is run twice: as the code is, and as a control with its row locks taken away."""

from threading import get_ident

import pytest
from django.db import IntegrityError, connection
from django.db.models import QuerySet

from economy import daily, shop
from games.engine.commands import Item, Leave, Play, UseItem, Void
from games.engine.liars_dice.bids import Bid
from games.engine.liars_dice.rules import Challenge
from games.matches import play
from games.models import Match
from tests.concurrency import racing
from tests.concurrency.racing import race
from tests.helpers import audit, balance, items, rig, set_holding, sit

pytestmark = [pytest.mark.postgres, pytest.mark.usefixtures("transactional_db")]


def about_to_win(ada):
    match = sit(ada, stake=1000)
    rig(match, hands=((2,) * 5,) * 2, bids=(Bid(2, 2), Bid(10, 6)))
    return match, lambda: play.submit(match.pk, 0, 0, Play(Challenge()))


def on_the_bell(ada, command, monkeypatch):
    """The player's command is a hair early, and the wake-up a hair late."""
    match, ringing = sit(ada, mode="friendly"), []

    def wake():
        ringing.append(get_ident())
        play.wake(match.pk, 0)

    monkeypatch.setattr(play, "_has_run_out", lambda match: get_ident() in ringing)
    outcome, _ = race(lambda: play.submit(match.pk, 0, 0, command), wake)
    (only_move,) = match.moves.all()
    assert outcome == ("stale_version" if only_move.automatic else "done")
    return only_move


def a_double_clicked_purchase(ada, monkeypatch):
    assert race(*[lambda: shop.buy(ada.pk, "time_extension", 1, key="k")] * 2) == ["done"] * 2
    assert (balance(ada), items(ada)["time_extension"]) == (4900, 2)


def two_purchases_at_the_daily_limit(ada, monkeypatch):
    race(*(lambda key=key: shop.buy(ada.pk, "double_points", 3, key=key) for key in "ab"))
    assert items(ada)["double_points"] == 4


def a_double_clicked_claim(ada, monkeypatch):
    assert sorted(race(*[lambda: daily.claim(ada.pk)] * 2)) == ["done", "limit_reached"]
    assert balance(ada) == 5500


def one_balance_at_two_tables(ada, monkeypatch):
    outcomes = race(lambda: sit(ada, "dice", stake=5000), lambda: sit(ada, stake=5000))
    assert sorted(outcomes) == ["already_playing", "done"]
    assert (balance(ada), Match.objects.count()) == (0, 1)


def one_balance_for_two_purchases(ada, monkeypatch):
    set_holding(ada, 100)
    outcomes = race(
        *(lambda key=key: shop.buy(ada.pk, "time_extension", 1, key=key) for key in "ab")
    )
    assert (sorted(outcomes), balance(ada)) == (["done", "not_enough_points"], 0)


def a_move_against_its_timeout(ada, monkeypatch):
    on_the_bell(ada, Play(Bid(9, 6)), monkeypatch)


def an_extension_against_its_timeout(ada, monkeypatch):
    only_move = on_the_bell(ada, UseItem(Item.TIME_EXTENSION), monkeypatch)
    assert items(ada)["time_extension"] == (1 if only_move.automatic else 0)


def two_settlements(ada, monkeypatch):
    match, win = about_to_win(ada)
    won, left = race(win, lambda: play.submit(match.pk, 0, None, Leave()))
    assert (won, left, balance(ada)) in [
        ("done", "illegal_move", 6000),
        ("illegal_move", "done", 4000),
    ]


def a_void_against_a_win(ada, monkeypatch):
    match, win = about_to_win(ada)
    won, voided = race(win, lambda: play.submit(match.pk, None, None, Void()))
    assert (won, voided, balance(ada)) in [
        ("done", "illegal_move", 6000),
        ("stale_version", "done", 5000),
    ]


RACES = [
    a_double_clicked_purchase,
    two_purchases_at_the_daily_limit,
    a_double_clicked_claim,
    one_balance_at_two_tables,
    one_balance_for_two_purchases,
    a_move_against_its_timeout,
    an_extension_against_its_timeout,
    two_settlements,
    a_void_against_a_win,
]


@pytest.mark.parametrize("scenario", RACES)
def test_the_race_ends_well(ada, monkeypatch, scenario):
    scenario(ada, monkeypatch)


@pytest.mark.parametrize("scenario", RACES)
def test_control_without_the_locks_it_does_not(ada, monkeypatch, scenario):
    monkeypatch.setattr(QuerySet, "select_for_update", lambda rows, **options: rows)
    monkeypatch.setattr(type(connection.features), "has_select_for_update", False)
    monkeypatch.setattr(racing, "PATIENCE", 10)
    with pytest.raises((AssertionError, IntegrityError)):
        scenario(ada, monkeypatch)


def test_an_audit_during_play_raises_no_false_alarm(ada, bob):
    alarms, playing = [], [ada, bob]

    def play_rounds(player):
        for _ in range(15):
            play.submit(sit(player).pk, 0, None, Leave())
        playing.remove(player)

    def keep_auditing():
        for _ in range(1000):
            alarms.append(audit())
            if not playing:
                break

    race(lambda: play_rounds(ada), lambda: play_rounds(bob), keep_auditing)
    assert len(alarms) > 1
    assert not any(alarms)
