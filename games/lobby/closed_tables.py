"""Deletes tables that closed before their match began, once nobody can still be looking for one."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from games.models import Match, Seat, Status

KEPT_FOR = timedelta(days=7)
CLEARED_AT_ONCE = 500


@transaction.atomic
def clear_away() -> None:
    """Delete one batch. A table that another app points to, as a staff action does, stays."""
    old = Match.objects.filter(
        status=Status.VOID, started_at=None, ended_at__lt=timezone.now() - KEPT_FOR
    )
    pointers = (each.name for each in Match._meta.related_objects if each.related_model is not Seat)
    unwanted = old.filter(**{f"{name}__isnull": True for name in pointers})
    ids = list(unwanted.values_list("pk", flat=True)[:CLEARED_AT_ONCE])
    Seat.objects.filter(match__in=ids).delete()
    Match.objects.filter(pk__in=ids).delete()
