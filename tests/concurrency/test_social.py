from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from uuid import uuid4

import pytest
from django.db import connection, transaction

from games import events
from games.models import Match
from social import friends
from staff import actions
from tests.concurrency.racing import both_ways, race
from tests.helpers import deliver, sign_up
from tests.social.helpers import challenge, over_days, ties, unread

pytestmark = [pytest.mark.postgres, pytest.mark.usefixtures("transactional_db")]


def both_ask_at_once(ada, monkeypatch):
    bob = sign_up("bob")
    outcomes = race(partial(friends.ask, ada.pk, "bob"), partial(friends.ask, bob.pk, "ada"))
    return sorted(outcomes), ties(ada) == {"bob": "friends"}


def both_challenge_at_once(ada, monkeypatch):
    bob = sign_up("bob")
    race(partial(challenge, ada, bob), partial(challenge, bob, ada))
    return list(Match.objects.values_list("status", flat=True))


RACES = {
    both_ask_at_once: {
        "well": [(["done", "done"], True)],
        "unlocked": [(["done", "one_friendship_a_pair"], False)],
    },
    both_challenge_at_once: {"well": [["running"]], "unlocked": [["waiting", "waiting"]]},
}

test_the_race_ends_well, test_without_the_locks_it_does_this_harm = both_ways(RACES)


def test_the_listener_for_turns_waits_for_nothing_that_a_suspension_holds(ada, bob, boss):
    """If it did, a suspension that then needed one of the listener's rows would deadlock."""
    over_days(ada, bob)
    over_days(ada, bob, "dudo")

    def listen():
        with closing(connection), connection.cursor() as cursor:
            cursor.execute("SET lock_timeout = '1s'")
            events.deliver("notifications.turns")
            cursor.execute("RESET lock_timeout")

    with transaction.atomic(), ThreadPoolExecutor() as beside:
        actions.suspend(actions.ActionContext(boss, "Rude", uuid4()), bob, days=1)
        beside.submit(listen).result()
    assert unread(ada) == ["your_turn"] * 2
    deliver()
    assert unread(ada) == ["match_ended"] * 2
