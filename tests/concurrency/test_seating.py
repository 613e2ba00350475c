from functools import partial

import pytest

from economy import shop
from games.lobby import queue, rematch
from games.lobby.requests import Seed
from games.models import Match
from tests.concurrency.racing import race
from tests.helpers import balance, gather, join, move, set_holding, sign_up, sit

pytestmark = [pytest.mark.postgres, pytest.mark.usefixtures("transactional_db")]


def test_two_people_race_for_the_last_seat(ada, bob, cyd):
    match = sit(ada, with_people=True)
    assert sorted(race(partial(join, bob, match), partial(join, cyd, match))) == [
        "done",
        "table_full",
    ]
    assert sorted(map(balance, (ada, bob, cyd))) == [4500, 4500, 5000]


def test_many_enter_the_queue_at_once(hall):
    players = [sign_up(f"p{number}") for number in range(9)]

    def enter(player):
        queue.stay(player.pk, sit(player, mode="ranked", with_people=True).pk)

    assert race(*(partial(enter, player) for player in players)) == ["done"] * 9
    running = Match.objects.filter(status="running")
    assert len({seat.player for match in running for seat in match.seats.all()}) == 8
    assert (running.count(), Match.objects.filter(status="waiting").count()) == (4, 1)


def test_a_balance_falls_as_the_last_seat_is_taken(ada, bob, cyd):
    set_holding(bob, 500)
    join(bob, match := sit(ada, seats=3, with_people=True))
    spent, _ = race(
        partial(shop.buy, bob.pk, "time_extension", 1, key="k"), partial(join, cyd, match)
    )
    ending = (spent, match.status, [balance(player) for player in (ada, bob, cyd)])
    assert ending in [
        ("done", "waiting", [5000, 400, 5000]),
        ("not_enough_points", "running", [4500, 0, 4500]),
    ]


def test_two_who_ask_for_a_rematch_at_once_get_the_same_one(ada, bob):
    move(first := gather(ada, bob), "leave")
    race(*(partial(rematch.agree, player.pk, first.pk, Seed()) for player in (ada, bob)))
    assert [match.status for match in first.rematches.all()] == ["running"]
