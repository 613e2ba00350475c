"""The durable "match ended" event."""

from datetime import timedelta
from unittest.mock import Mock

import pytest
from django.core.cache import cache
from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from economy import adjustments
from games import events, tasks
from games.models import Delivery, FaceTally, Standing
from games.stats import leaderboards, tallies
from tests.helpers import balance, deliver, finish_round, move, sit


@pytest.fixture
def listen(monkeypatch):
    return lambda name, listener: monkeypatch.setitem(events.LISTENERS, name, listener)


def ended(player):
    move(match := sit(player, mode="practice"), "leave")
    return match


def test_settlement_leaves_boards_and_tallies_to_the_listeners(ada):
    finish_round(sit(ada), win=True)
    assert (balance(ada), Standing.objects.count(), FaceTally.objects.count()) == (5500, 0, 0)
    deliver()
    deliver()
    assert (leaderboards.top("winnings")[0].value, tallies.of_hall().total) == (500, 10)
    assert not Delivery.objects.exists()


def test_a_settlement_that_is_rolled_back_leaves_no_event(ada):
    with transaction.atomic():
        ended(ada)
        transaction.set_rollback(True)
    assert events.listeners_with_work() == []


def test_a_backlog_comes_in_batches_with_each_match_once(ada, listen, monkeypatch):
    monkeypatch.setattr(events, "BATCH", 2)
    monkeypatch.setattr(events, "LONGEST_RUN_SECONDS", 600)
    batches = []
    listen("test", batches.append)
    matches = [ended(ada) for _ in range(5)]
    deliver()
    assert batches == [matches[:2], matches[2:4], matches[4:]]


def test_a_listener_that_dies_half_way_has_done_nothing_and_hears_again(ada, listen):
    deaths = [SystemExit()]

    def pay(matches):
        adjustments.adjust(ada.pk, "points", 7, key=f"try {len(deaths)}", note="test")
        if deaths:
            raise deaths.pop()

    listen("test", pay)
    ended(ada)
    with pytest.raises(SystemExit):
        events.deliver("test")
    assert balance(ada) == 5000
    deliver()
    deliver()
    assert balance(ada) == 5007


def test_a_failure_holds_up_no_other_match_or_listener_and_is_retried(ada, listen, monkeypatch):
    heard, by_another, cursed = [], [], []

    def fussy(matches):
        assert not set(cursed) & set(matches)
        heard.extend(matches)

    listen("fussy", fussy)
    listen("another", by_another.extend)
    first, second, third = (ended(ada) for _ in range(3))
    cursed.append(second)
    deliver()
    assert (heard, by_another) == ([first, third], [first, second, third])
    retry_at = Delivery.objects.get().retry_at
    cursed.clear()
    monkeypatch.setattr(timezone, "now", lambda: retry_at - timedelta(milliseconds=1))
    assert events.listeners_with_work() == []
    monkeypatch.setattr(timezone, "now", lambda: retry_at)
    deliver()
    assert heard == [first, third, second]


def test_a_listener_that_is_still_running_is_not_started_again(ada, listen):
    calls = []
    listen("slow", lambda matches: (calls.append(matches), tasks.deliver("slow")))
    ended(ada)
    tasks.deliver("slow")
    assert (len(calls), cache.get("delivering:slow")) == (1, None)


def test_a_listener_that_hangs_holds_up_no_other(ada, listen):
    heard = []
    listen("hanging", Mock(side_effect=AssertionError))
    listen("next", heard.extend)
    match = ended(ada)
    cache.add("delivering:hanging", True)
    tasks.deliver("hanging", "next")
    assert (heard, Delivery.objects.get(listener="hanging").failures) == ([match], 0)


def test_listeners_that_run_together_share_one_reading(ada, listen):
    heard = []
    listen("first", heard.extend)
    listen("second", heard.extend)
    ended(ada)
    tasks.deliver("first", "second")
    assert heard[0] is heard[1]


def test_a_guest_has_only_their_own_match_read_again(ada, bob, listen):
    heard = []
    listen("first", heard.append)
    listen("second", heard.append)
    ended(ada), ended(bob)
    Player.objects.filter(pk=bob.pk).update(is_guest=True)
    tasks.deliver("first", "second")
    assert [first is second for first, second in zip(*heard, strict=True)] == [True, False]


@pytest.mark.parametrize("flag", ["is_active", "is_guest"])
def test_a_player_who_is_deleted_or_signs_up_between_two_is_read_again(ada, listen, flag):
    seen, row = [], Player.objects.filter(pk=ada.pk)

    def look_and_change(matches):
        seen.append(getattr(matches[0].seats.all()[0].player, flag))
        row.update(**{flag: False})

    listen("first", look_and_change)
    listen("second", look_and_change)
    ended(ada)
    row.update(**{flag: True})
    tasks.deliver("first", "second")
    assert seen == [True, False]


def test_winnings_heard_late_go_to_the_week_in_which_they_were_won(ada, monkeypatch):
    finish_round(sit(ada), win=True)
    that_week, later = leaderboards.this_week(), timezone.now() + timedelta(days=7)
    monkeypatch.setattr(timezone, "now", lambda: later)
    deliver()
    assert [len(leaderboards.top(each)) for each in (that_week, leaderboards.this_week())] == [1, 0]
