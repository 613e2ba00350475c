"""How long a move clock is."""

from datetime import timedelta

from django.conf import settings

from games.engine.time_controls import STANDARD, TIME_CONTROLS


def move_time(game: str, time_control: str = STANDARD.key) -> timedelta:
    """How long a whole move clock is. Nothing else reads the setting."""
    return timedelta(seconds=TIME_CONTROLS[time_control].seconds or settings.MOVE_SECONDS[game])
