from datetime import date, timedelta

import pytest
from django.utils import timezone

from games.stats import leaderboards
from progress.goals import catalogue, daily
from progress.models import DailyGoal
from tests.helpers import balance, deliver, finish_round, move, sit


@pytest.fixture
def four_wins(monkeypatch):
    pools = (catalogue.DICE, [catalogue.BY_KEY["liars_wins"]], catalogue.DUDO)
    monkeypatch.setattr(daily, "POOLS", pools)


def win(player, times, **terms):
    for _ in range(times):
        finish_round(sit(player, **{"mode": "practice"} | terms), win=True)
    deliver()


def test_a_day_has_a_goal_for_each_game_and_looking_at_them_writes_nothing(as_ada, ada):
    days = [[row.key for row in daily.of(ada.pk, date(2027, 1, day))] for day in range(1, 31)]
    assert len(set(map(tuple, days))) > 10
    assert days[0] == [row.key for row in daily.of(ada.pk, date(2027, 1, 1))]
    page = as_ada.get("/").text
    assert all(str(row.goal.task) in page for row in daily.of(ada.pk))
    assert not DailyGoal.objects.exists()


@pytest.mark.usefixtures("four_wins")
def test_a_goal_pays_by_itself_once_and_is_nobodys_winnings(as_ada, ada):
    win(ada, 3)
    move(sit(ada, mode="practice"), "leave")
    deliver()
    assert (balance(ada), daily.of(ada.pk)[1].count) == (5000, 3)
    win(ada, 3)
    assert (balance(ada), leaderboards.top("winnings")) == (5300, [])
    assert "Daily goal: Win four rounds" in as_ada.get("/wallet/").text


@pytest.mark.usefixtures("four_wins")
def test_a_match_heard_of_late_counts_for_its_own_day_and_old_days_are_dropped(ada, monkeypatch):
    for _ in range(4):
        finish_round(sit(ada, mode="practice"), win=True)
    today = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: today + timedelta(days=1))
    deliver()
    assert (balance(ada), daily.of(ada.pk)[1].count) == (5300, 0)
    monkeypatch.setattr(timezone, "now", lambda: today + timedelta(days=9))
    win(ada, 1)
    assert [row.count for row in DailyGoal.objects.all()] == [1]


@pytest.mark.usefixtures("four_wins")
def test_one_unfinished_goal_a_day_can_be_swapped(as_ada, ada):
    def swap(key):
        return as_ada.post("/goals/swap/", {"goal": key}, follow=True).text

    win(ada, 4)
    dice, _done, dudo = daily.of(ada.pk)
    assert "That goal is done" in swap("liars_wins")
    assert "Swap this goal" not in swap(dudo.key)
    assert "had today’s swap" in swap(dice.key)
    assert [row.goal in catalogue.ANY_GAME for row in daily.of(ada.pk)] == [False, False, True]
    win(ada, 5)
    assert balance(ada) == 5600
