"""The system clock steps back or forward. tests/live has the same with a real worker and beat."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.matches import heartbeat, play
from games.models import Match
from tests.helpers import ring, seconds_left, sit

HOUR = timedelta(hours=1)


@pytest.fixture
def step(monkeypatch):
    def step(by):
        before = timezone.now
        monkeypatch.setattr(timezone, "now", lambda: before() + by)

    return step


@pytest.mark.parametrize("by", [-HOUR, HOUR])
def test_a_step_costs_nobody_their_clock_and_the_fresh_one_rings(ada, step, by):
    match = sit(ada, "dice", "ranked")
    step(by)
    play.wake(match.pk, 0)
    heartbeat.pulse()
    assert 30 < seconds_left(match) < 45
    ring(match)
    assert match.result["reason"] == "timeout"


def test_after_a_step_back_a_bot_waits_no_longer_and_one_warning_says_why(ada, step, caplog):
    ring(match := sit(ada, "dice"))
    step(-HOUR)
    heartbeat.pulse()
    heartbeat.pulse()
    assert seconds_left(match) < 5
    assert not match.on_clock
    assert caplog.text.count("The system clock went back by") == 1


def test_a_daily_still_ends_at_midnight(ada, step):
    match = sit(ada, "dice", "practice")
    Match.objects.update(day=timezone.now().date())
    step(-HOUR)
    heartbeat.pulse()
    assert Match.objects.get().due_at == match.due_at


def test_a_process_whose_clock_is_a_second_behind_moves_no_deadline(ada, step):
    match = sit(ada)
    heartbeat.pulse()
    step(timedelta(seconds=-1))
    heartbeat.pulse()
    assert Match.objects.get().due_at == match.due_at
