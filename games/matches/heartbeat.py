"""Nobody loses through the server's fault: clocks that overlap an outage start afresh."""

import logging
import threading
import time
from datetime import timedelta

from django.db import close_old_connections, transaction
from django.utils import timezone

from games.matches import announce, clock
from games.models import Heartbeat, Match

logger = logging.getLogger(__name__)

PULSE_SECONDS = 0.5
#: A longer silence may be the start of an outage, so clocks wait until that is known.
DOUBTFUL = timedelta(seconds=1.5)
OUTAGE = timedelta(seconds=3)


def is_steady() -> bool:
    return Heartbeat.objects.filter(seen_at__gte=timezone.now() - DOUBTFUL).exists()


@transaction.atomic
def pulse(*, after_outage: bool = False) -> None:
    """The clocks restart in the transaction that ends the silence, so none is enforced between."""
    heartbeat, first = Heartbeat.objects.select_for_update().get_or_create(
        pk=1, defaults={"seen_at": timezone.now()}
    )
    if after_outage or first or timezone.now() - heartbeat.seen_at > OUTAGE:
        _restart_clocks()
    heartbeat.seen_at = timezone.now()
    heartbeat.save()


def start() -> None:
    threading.Thread(target=_keep_pulsing, name="heartbeat", daemon=True).start()


def _restart_clocks() -> None:
    running = Match.objects.filter(due_at__isnull=False, on_clock=True)
    for match in running.select_for_update(no_key=True).order_by("pk"):
        assert match.due_at is not None
        # An extension may have left more than a whole clock.
        match.due_at = max(match.due_at, timezone.now() + clock.move_time(match.game))
        match.save(update_fields=["due_at"])
        announce.table_changed(match)


def _keep_pulsing() -> None:
    while True:
        try:
            pulse()
        except Exception as error:
            logger.warning("The heartbeat failed, so clocks are on hold: %s", error)
        close_old_connections()
        time.sleep(PULSE_SECONDS)
