"""Scenes among friends. They run beside the server, as those of `stage.py` do."""

from uuid import uuid4

from notifications import inbox, mailing
from notifications.models import Kind
from social import blocks, friends
from tests.browser.stage import player, session
from tests.helpers import gather, move, play_out, sign_up
from tests.social.helpers import befriend, challenge, over_days


def full_lists():
    """A player with something in every list, and a Dudo table with reveals to catch up on."""
    person, *others = (player() for _ in range(6))
    for friend in others[:2]:
        befriend(person, friend)
    ended = play_out(gather(person, *others[:4], stake=0))
    friends.ask(others[2].pk, person.username)
    friends.ask(person.pk, others[3].username)
    blocks.block(person.pk, others[4].username)
    for game in ("dice", "liars_dice", "dudo", "dice"):
        over_days(person, others[0], game)
    over_days(others[1], person)
    dudo = gather(*others[:3], person, game="dudo", stake=0, clock="days")
    while dudo.table.turn != 3:
        move(dudo, "bid", dudo.table.turn, quantity=1, face=2)
        if dudo.table.turn != 3:
            move(dudo, "challenge", dudo.table.turn)
    inbox.tell(person.pk, Kind.STAFF, text="Thank you for your report.\nWe have renamed them.")
    return {
        "session": session(person),
        "friend": others[0].username,
        "asking": others[2].username,
        "blocked": others[4].username,
        "ended": str(ended.pk),
        "dudo": dudo.get_absolute_url(),
        "sent": challenge(person, others[1], "liars_dice", rules="bar").get_absolute_url(),
        "received": challenge(others[1], person, clock="relaxed").get_absolute_url(),
        "stop": mailing.unsubscribe_key(person.pk),
    }


def two_strangers():
    people = [sign_up(f"p{uuid4().hex[:8]}") for _ in range(2)]
    return [{"name": each.username, "session": session(each)} for each in people]
