"""The Tour's races, each also run as a control with its row locks taken away."""

import pytest

from games import events
from games.models import Delivery, Match
from progress.tour import wins
from progress.tour.stages import STAGES
from tests.concurrency.racing import both_ways, race
from tests.helpers import balance
from tests.progress.touring import begin, decide, win

pytestmark = [pytest.mark.postgres, pytest.mark.usefixtures("transactional_db")]


def a_double_tap_on_a_stage(ada, monkeypatch):
    decide(begin(ada, 1), "lost")
    race(*[lambda: begin(ada, 1)] * 2)
    return Match.objects.filter(ended_at=None).count()


def the_page_and_the_listener_record_one_win(ada, monkeypatch):
    before, won = balance(ada), win(ada, 1)
    while not won.have_graded():
        pass
    outcomes = race(lambda: wins.record_now(won), lambda: events.deliver("progress.tour"))
    failed = Delivery.objects.filter(failures__gt=0).exists() or outcomes != ["done"] * 2
    return balance(ada) - before, failed


test_a_race_ends_well, test_without_locks_it_does_not = both_ways(
    {
        a_double_tap_on_a_stage: {"well": [1], "unlocked": [2]},
        the_page_and_the_listener_record_one_win: {
            "well": [(STAGES[0].prize, False)],
            "unlocked": [(STAGES[0].prize, True)],
        },
    }
)
