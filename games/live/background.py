"""The rounds that a web process makes for as long as it is up.

They run on the sockets' own loop and threads, and listen on the sockets' own layer. So the
heartbeat stops whenever a player could not have moved, whichever of those has failed.
"""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextvars import Context
from functools import cache
from typing import Any

from channels.layers import get_channel_layer
from django.utils import timezone

from games.live import resync
from games.live.threads import in_thread
from games.matches import heartbeat

logger = logging.getLogger(__name__)

CATCH_UP_SECONDS = 2
#: However many deadlines there are.
SHORTEST_PAUSE_SECONDS = 0.02


class Pulse:
    def __init__(self) -> None:
        self.layer: Any = get_channel_layer()
        self.channel = ""
        self.heard_at = 0.0

    async def listen(self) -> float:
        self.channel = self.channel or await self.layer.new_channel()
        await self.layer.receive(self.channel)
        self.heard_at = time.monotonic()
        return 0

    async def beat(self) -> float:
        """The next one comes at the next deadline, if that is sooner than usual."""
        if self.channel:
            await self.layer.send(self.channel, {"type": "echo"})
        if time.monotonic() - self.heard_at > heartbeat.DOUBTFUL.total_seconds():
            return SHORTEST_PAUSE_SECONDS
        again_at = await in_thread(heartbeat.pulse)
        return max(SHORTEST_PAUSE_SECONDS, (again_at - timezone.now()).total_seconds())


@cache
def start() -> list[asyncio.Task[None]]:
    """Call it on the loop. Only the first call does anything."""
    pulse = Pulse()
    return [
        asyncio.get_running_loop().create_task(_repeat(step), context=Context())
        for step in (pulse.listen, pulse.beat, _catch_up)
    ]


async def _catch_up() -> float:
    await resync.catch_up()
    return CATCH_UP_SECONDS


async def _repeat(step: Callable[[], Awaitable[float]]) -> None:
    """Each step says how long to pause after it."""
    while True:
        try:
            pause = await step()
        except Exception as error:
            logger.warning("%s failed, and will be tried again: %r", step.__qualname__, error)
            pause = heartbeat.PULSE.total_seconds()
        await asyncio.sleep(pause)
