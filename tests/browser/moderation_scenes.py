"""A quarrel in a room, and somebody to settle it."""

from rooms import talk
from tests.browser.stage import player, session
from tests.helpers import PASSWORD
from tests.rooms.helpers import deal, finish, room_of


def with_password(**fields):
    person = player(**fields)
    person.set_password(PASSWORD)
    person.save()
    return person


def quarrel():
    victim, rude = player(), with_password()
    room = room_of(victim, rude, staff := player(is_staff=True, is_superuser=True))
    room.visitors.filter(player=staff).update(playing=False)
    for speaker, text in ((staff, "Have fun"), (victim, "Good luck"), (rude, "You are an idiot")):
        talk.say(speaker.pk, room.pk, text)
    return {
        "victim": session(victim),
        "staff": session(staff),
        "rude": rude.username,
        "room": room.get_absolute_url(),
        "result": finish(deal(room)),
    }


def moderator():
    return {"name": with_password(is_staff=True).username}
