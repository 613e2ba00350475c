from celery import shared_task

from notifications import inbox


@shared_task(name="notifications.sweep")
def sweep() -> None:
    pass


@shared_task(name="notifications.clear_away")
def clear_away() -> None:
    inbox.clear_away()
