from celery import shared_task

from rooms import clearing


@shared_task(name="rooms.clear_away")
def clear_away() -> None:
    clearing.clear_away()
