from functools import partial

import pytest

from games.models import Match
from rooms import dealing, membership
from tests.concurrency.racing import both_ways, race
from tests.helpers import sign_up
from tests.rooms.helpers import guest, now, room_of

pytestmark = [pytest.mark.postgres, pytest.mark.usefixtures("transactional_db")]


def two_starts_at_once(ada, monkeypatch):
    room = room_of(ada, "nana")
    outcomes = race(*[partial(dealing.start, ada.pk, room.pk)] * 2)
    return sorted(outcomes), Match.objects.count()


def two_people_for_the_last_place(ada, monkeypatch):
    monkeypatch.setattr(membership, "MOST_MEMBERS", 2)
    room, others = room_of(ada), [sign_up("bob"), sign_up("cyd")]
    outcomes = race(*(partial(membership.join, each.pk, room.pk) for each in others))
    return sorted(outcomes), len(now(room).members)


def one_nickname_twice(ada, monkeypatch):
    room = room_of(ada)
    outcomes = race(*(partial(membership.join, guest().pk, room.pk, n) for n in ("nana", "NANA")))
    return sorted(outcomes), len(now(room).members)


RACES = {
    two_starts_at_once: {
        "well": [(["already_playing", "done"], 1)],
        "unlocked": [(["done", "done"], 2)],
    },
    two_people_for_the_last_place: {
        "well": [(["done", "table_full"], 2)],
        "unlocked": [(["done", "done"], 3)],
    },
    one_nickname_twice: {
        "well": [(["done", "malformed"], 2)],
        "unlocked": [(["done", "done"], 3)],
    },
}

test_the_race_ends_well, test_without_the_locks_it_does_this_harm = both_ways(RACES)
