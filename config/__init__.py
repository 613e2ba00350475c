# Loaded with Django, so that tasks queued from any process go to this app's broker.
from config.celery import app as celery_app

__all__ = ["celery_app"]
