"""Rate limits. They count in the cache, which every process shares when there are several."""

import logging
import time
from contextlib import suppress
from dataclasses import dataclass

from django.conf import settings
from django.core.cache import cache
from django.utils.translation import gettext as _
from redis import RedisError

from accounts.refusals import Code, Refusal

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Limit:
    name: str
    most: int
    seconds: int

    def spend(self, who: object) -> None:
        """Count one use, and raise a Refusal if it is one too many."""
        if settings.RATE_LIMITS and self._count(f"limit:{self.name}:{who}") > self.most:
            message = _("That is too fast. Wait up to %(seconds)d seconds, then try again.")
            raise Refusal(Code.RATE_LIMITED, message % {"seconds": self.seconds})

    def window(self) -> int:
        return int(time.time() // self.seconds)

    def _count(self, key: str) -> int:
        key = f"{key}:{self.window()}"
        try:
            with suppress(ValueError):
                return cache.incr(key)
            return 1 if cache.add(key, 1, 2 * self.seconds) else cache.incr(key)
        except RedisError as error:
            # Play goes on: a clock must not run out because the counter is down.
            logger.warning("The %s limit is not being counted: %s", self.name, error)
            return 0


PURCHASES = Limit("purchases", most=120, seconds=60)
NEW_MATCHES = Limit("new-matches", most=120, seconds=60)
GUEST_MATCHES = Limit("guest-matches", most=30, seconds=60)
DOWNLOADS = Limit("downloads", most=10, seconds=60)
API_CALLS = Limit("api-calls", most=2000, seconds=10)
REACTIONS = Limit("reactions", most=5, seconds=10)
SOCKET_MESSAGES = Limit("socket-messages", most=300, seconds=10)


def client_address(peer: str, forwarded_for: str) -> str:
    """Each trusted proxy appends one address. Anything before those is the client's own word."""
    chain, proxies = forwarded_for.split(","), settings.ALLAUTH_TRUSTED_PROXY_COUNT
    return chain[-proxies].strip() if forwarded_for and 0 < proxies <= len(chain) else peer
