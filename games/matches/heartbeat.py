"""Nobody loses through the server's fault: clocks that overlap an outage start afresh."""

import logging
from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Min, Value
from django.db.models.functions import Greatest
from django.utils import timezone

from games.models import Heartbeat, Match

logger = logging.getLogger(__name__)

PULSE = timedelta(seconds=0.5)
#: A longer silence may be the start of an outage.
DOUBTFUL = timedelta(seconds=1.5)
OUTAGE = timedelta(seconds=3)


def has_beaten_since(moment: datetime) -> bool:
    """A clock is enforced only once the hall is known to have been up until it ran out."""
    return Heartbeat.objects.filter(seen_at__gte=moment).exists()


def is_steady() -> bool:
    return has_beaten_since(timezone.now() - DOUBTFUL)


def pulse() -> datetime:
    """Says when the next one is wanted, so that no timeout has to wait for it."""
    now = timezone.now()
    unbroken = Heartbeat.objects.filter(seen_at__gte=now - OUTAGE)
    if not unbroken.update(seen_at=Greatest("seen_at", Value(now))):
        end_outage()
    soon = Match.objects.filter(on_clock=True, due_at__gt=now, due_at__lt=now + PULSE)
    earliest: datetime | None = soon.aggregate(at=Min("due_at"))["at"]
    return earliest or now + PULSE


@transaction.atomic
def end_outage() -> None:
    """The clocks restart in the transaction that ends the silence, so none is enforced between.

    No match's state is read, so that a damaged one cannot keep the others from restarting.
    """
    Heartbeat.objects.select_for_update().get_or_create(pk=1, defaults={"seen_at": timezone.now()})
    running = Match.objects.filter(due_at__isnull=False, on_clock=True)
    locked = len(running.select_for_update(no_key=True).order_by("pk").values_list("pk"))
    for game, seconds in settings.MOVE_SECONDS.items():
        afresh = timezone.now() + timedelta(seconds=seconds)
        # An extension may have left more than a whole clock.
        running.filter(game=game, due_at__lt=afresh).update(due_at=afresh)
    Heartbeat.objects.update(seen_at=timezone.now())
    logger.info("The hall is up, and %d clocks start afresh.", locked)
