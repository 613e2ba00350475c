import os
from pathlib import Path
from typing import Any

from celery import Celery, signals
from django.conf import settings
from kombu.transport.redis import QoS

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

app = Celery("dicehall")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
app.set_default()

# Trying to give its wake-ups back to a Redis that has just gone kills the worker. The next sweep
# replaces them anyway.
QoS.restore_at_shutdown = False

SWEEP = "games.sweep"


@signals.setup_logging.connect
def keep_djangos_logging(**signal: Any) -> None:
    """Keep the handler that hides secrets. Celery replaces it unless this has a receiver."""


@signals.after_task_publish.connect
@signals.task_success.connect
def show_signs_of_life(sender: Any, **signal: Any) -> None:
    """Touch a file with every sweep, since beat and the worker have no port to probe."""
    if settings.ALIVE_FILE and getattr(sender, "name", sender) == SWEEP:
        Path(settings.ALIVE_FILE).touch()
