"""Runs beside the server, and sets the scenes that a browser would take long to reach."""

import json
from datetime import timedelta
from uuid import uuid4

from allauth.account.forms import default_token_generator
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.account.utils import user_pk_to_url_str
from django.conf import settings
from django.test import Client
from django.utils import timezone

from economy import shop
from games.coach import grades
from games.engine.dice.scoring import Box
from games.engine.liars_dice.bids import Bid
from games.lobby import hosted_tables
from games.models import Match, Puzzle
from tests.helpers import finish_round, gather, play_out, rig, sign_up, sit


def describe(scenes):
    return json.dumps(scenes(), default=_address)


def _address(match):
    """Its clock is put off, so that the scene holds still however slow the machine is."""
    later = timezone.now() + timedelta(hours=1)
    Match.objects.filter(pk=match.pk, due_at__isnull=False).update(due_at=later)
    return match.get_absolute_url()


def player(**fields):
    """With the longest and widest name that there can be."""
    return sign_up(f"{'W' * 22}{uuid4().hex[:8]}", **fields)


def session(person):
    client = Client()
    client.force_login(person)
    return client.cookies[settings.SESSION_COOKIE_NAME].value


def pages():
    host = player(is_staff=True, is_superuser=True)
    friend = player()
    dice = play_out(sit(host, "dice", "practice", seats=1))
    finish_round(bluff := sit(host), win=True)
    grades.catch_up(host.pk)
    purchase = shop.buy(host.pk, "time_extension", 1, key="once")
    address = EmailAddress.objects.create(user=host, email=f"{host.pk}@example.com")
    hosted_tables.stand_up(host.pk, (closed := sit(host, stake=0, with_people=True)).pk)
    return {
        "session": session(host),
        "name": host.username,
        "player": host.pk,
        "dice": dice,
        "bluff": bluff,
        "match": str(bluff.pk),
        "closed": closed,
        "puzzle": Puzzle.objects.filter(seat__player=host).first().pk,
        "purchase": purchase.pk,
        "room": sit(host, seats=3, stake=0, with_people=True, listed=True),
        "queue": sit(friend, mode="ranked", with_people=True),
        "confirmation": EmailConfirmationHMAC(address).key,
        "reset": f"{user_pk_to_url_str(friend)}-{default_token_generator.make_token(friend)}",
    }


def tables():
    """Four people at each game, with the first of them to move."""
    people = [player() for _ in range(4)]
    bluff = gather(*people, stake=0)
    rig(bluff, bids=(Bid(4, 1), Bid(4, 3), Bid(5, 2), Bid(12, 5)))
    return {
        "session": session(people[0]),
        "dice": gather(*people, game="dice", stake=0),
        "liars-dice": bluff,
    }


def moments():
    """Two solo cards, each one move away from something to celebrate."""
    person = player()
    bonus, five = (sit(person, "dice", "practice", seats=1) for _ in range(2))
    rig(bonus, cards=({Box.FOURS: 20, Box.FIVES: 25},), dice=(6, 6, 6, 1, 2), rolls_used=3)
    rig(five, dice=(five.dice(0, 0, 1, 4),) * 4 + (1,), rolls_used=1)
    return {"session": session(person), "bonus": bonus, "five": five}
