"""Deletes old talk, and rooms that expired long ago. Their matches stay."""

from datetime import timedelta

from django.utils import timezone

from rooms.models import LASTS_FOR, Message, Room

TALK_KEPT_FOR = timedelta(days=7)
#: For so long an expired room's code still says that it has expired.
REMEMBERED_FOR = timedelta(days=30)
MESSAGES_AT_ONCE = 2000
ROOMS_AT_ONCE = 20


def clear_away() -> None:
    """Delete one batch of each."""
    now = timezone.now()
    said = Message.objects.filter(said_at__lt=now - TALK_KEPT_FOR).order_by()
    Message.objects.filter(pk__in=said.values("pk")[:MESSAGES_AT_ONCE]).delete()
    forgotten = Room.objects.filter(used_at__lt=now - LASTS_FOR - REMEMBERED_FOR)
    for room in forgotten[:ROOMS_AT_ONCE]:
        room.delete()
