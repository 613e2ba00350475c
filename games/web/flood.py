"""Cuts off a socket that keeps sending long after it was told to slow down."""

from dataclasses import dataclass

from django.conf import settings

from accounts import limits


@dataclass
class FloodGauge:
    """Counts every message, pings and nonsense too, without leaving the event loop."""

    window: int = 0
    count: int = 0

    def one_too_many(self) -> bool:
        limit = limits.SOCKET_MESSAGES
        window = limit.window()
        self.window, self.count = window, self.count + 1 if window == self.window else 1
        return settings.RATE_LIMITS and self.count > 2 * limit.most
