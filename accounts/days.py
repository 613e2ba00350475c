"""Daily limits and figures start afresh at midnight UTC, for everyone at once."""

from datetime import datetime

from django.utils import timezone


def last_midnight() -> datetime:
    return timezone.now().replace(hour=0, minute=0, second=0, microsecond=0)
