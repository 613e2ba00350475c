from uuid import UUID

from celery import shared_task

from games.matches import clock, play


@shared_task(name=clock.WAKE_TASK)
def wake(match_id: str, version: int) -> None:
    play.wake(UUID(match_id), version)


@shared_task(name="games.sweep")
def sweep() -> None:
    clock.sweep()
