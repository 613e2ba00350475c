"""What becomes of a guest's practice matches: an account inherits them, or they are deleted."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from accounts import push
from accounts.models import Player
from games.matches import play
from games.models import FaceTally, Match, Move, NextSecret, Seat
from games.stats import tallies

CLEARED_AT_ONCE = 50


@transaction.atomic
def hand_over(guest_id: int, player_id: int) -> None:
    """Give the player the guest's seats, running matches included, and delete the guest."""
    guest = Player.objects.select_for_update(no_key=True).filter(pk=guest_id, is_guest=True).first()
    if guest is None:
        return
    # A match that ended meanwhile would count its dice for a guest who is gone.
    for seat in guest.seats.filter(playing=True).order_by("match_id"):
        play.lock(seat.match_id)
    guest.seats.update(player=player_id)
    for counted in FaceTally.objects.filter(player=guest).order_by("own"):
        kept, _created = FaceTally.objects.get_or_create(player_id=player_id, own=counted.own)
        more = {column: F(column) + getattr(counted, column) for column in tallies.COLUMNS}
        FaceTally.objects.filter(pk=kept.pk).update(**more)
    _delete([guest_id])
    push.recheck_sockets(guest_id)


@transaction.atomic
def clear_away() -> None:
    """Delete guests whose session has run out. One batch, so that no clock waits behind it."""
    long_ago = timezone.now() - timedelta(seconds=settings.SESSION_COOKIE_AGE)
    gone = Player.objects.filter(is_guest=True, last_login__lt=long_ago)
    idle = gone.exclude(seats__playing=True).select_for_update(no_key=True)
    guest_ids = list(idle.values_list("pk", flat=True)[:CLEARED_AT_ONCE])
    match_ids = list(Seat.objects.filter(player__in=guest_ids).values_list("match", flat=True))
    Move.objects.filter(match__in=match_ids).delete()
    Seat.objects.filter(match__in=match_ids).delete()
    Match.objects.filter(pk__in=match_ids).delete()
    _delete(guest_ids)


def _delete(guest_ids: list[int]) -> None:
    FaceTally.objects.filter(player__in=guest_ids).delete()
    NextSecret.objects.filter(player__in=guest_ids).delete()
    Player.objects.filter(pk__in=guest_ids).delete()
