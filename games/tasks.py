import logging
from typing import Any
from uuid import UUID

from celery import shared_task
from celery.signals import worker_ready

from games import solution
from games.engine.liars_dice import bots
from games.matches import clock, play

logger = logging.getLogger(__name__)


@shared_task(name=clock.WAKE_TASK)
def wake(match_id: str, version: int) -> None:
    try:
        play.wake(UUID(match_id), version)
    except Exception:
        # Celery's own report would not name the match. The next sweep tries it again.
        logger.exception("match=%s could not be woken", match_id)


@shared_task(name="games.sweep")
def sweep() -> None:
    clock.sweep()


@worker_ready.connect
def prepare_bots(**signal: Any) -> None:
    bots.open_books()
    solution.warm()
