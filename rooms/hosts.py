"""Who is there, and who hosts: by the host's choice, or by itself once the host has gone."""

from datetime import timedelta
from functools import partial

from django.db import transaction
from django.db.models import Case, F, When
from django.utils import timezone

from games.engine.time_controls import DAYS
from games.lobby import hosted_tables
from games.models import Match
from rooms import access, news
from rooms.models import HERE_FOR, LASTS_FOR, Member, Room

#: The room passes to somebody who has been there for this long without its host.
GONE_AFTER = timedelta(seconds=90)
#: Merely being in a room renews it, but not so often that every pulse writes the row.
RENEWED_EVERY = timedelta(hours=1)


@transaction.atomic
def hand_over(host_id: int, room_id: int, member_id: int) -> None:
    room = access.lock_for_host(room_id, host_id)
    appoint(room, access.other(room, member_id))
    access.save(room)


def replace(room: Room) -> None:
    """Give a locked room that has lost its host to the earliest member who is there.

    An empty room is unlocked, since nobody is left who could do that.
    """
    now = timezone.now()
    if heir := min(room.members, key=lambda each: not each.is_here(now), default=None):
        appoint(room, heir)
    else:
        room.locked = False
        room.save(update_fields=["locked"])


def appoint(room: Room, heir: Member) -> None:
    room.visitors.filter(is_host=True).update(is_host=False)
    room.visitors.filter(pk=heir.pk).update(is_host=True)
    transaction.on_commit(partial(_tell_match, room.pk), robust=True)


def note_presence(room_id: int, player_id: int) -> None:
    """Note that a member has the room open, and pass it on if its host has gone."""
    now = timezone.now()
    members = Member.objects.filter(
        room=room_id, status=Member.Status.IN, room__used_at__gte=now - LASTS_FOR
    )
    since = Case(When(seen_at__gt=now - HERE_FOR, then=F("here_since")), default=now)
    if not members.filter(player=player_id).update(seen_at=now, here_since=since):
        return
    Room.objects.filter(pk=room_id, used_at__lt=now - RENEWED_EVERY).update(used_at=now)
    if members.filter(is_host=True, seen_at__lt=now - GONE_AFTER).exists():
        _pass_on(room_id)


@transaction.atomic
def _pass_on(room_id: int) -> None:
    room, now = access.lock(room_id), timezone.now()
    if room.members.filter(is_host=True, seen_at__gte=now - GONE_AFTER).exists():
        return
    if _plays_over_days(room):
        return
    waited = room.members.filter(seen_at__gt=now - HERE_FOR, here_since__lt=now - GONE_AFTER)
    if heir := waited.first():
        appoint(room, heir)
        news.room_changed(room_id)


def _plays_over_days(room: Room) -> bool:
    """Whether a match is under way at which nobody is expected to stay, the host included."""
    return room.matches.filter(match__clock=DAYS.key, match__ended_at=None).exists()


def _tell_match(room_id: int) -> None:
    host = Member.objects.filter(room=room_id, is_host=True).first()
    live = Match.objects.filter(in_room__room=room_id, ended_at=None).first()
    if host and live:
        hosted_tables.pass_on(live.pk, host.player_id)
