"""Lets a few pieces of work into a web process at a time, so that overload makes a line.

Without it each request takes a thread at once, and together they starve the running tables.
A socket's move passes no gate.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager

from django.utils.translation import gettext as _
from prometheus_client import Counter

from accounts.refusals import Code, Refusal
from games.live import threads

#: Work that takes longer is waiting for something, such as a mail server, and gives up its place.
LONGEST_STAY_SECONDS = 2
LONGEST_LINE = 2000
#: So that something gets in, however long the hall is behind.
LONGEST_GIVING_WAY_SECONDS = 1
LOOK_AGAIN_SECONDS = 0.02

TURNED_AWAY = Counter("dicehall_turned_away", "Work that found the hall full.", ["gate"])


class HallFull(Refusal):
    def __init__(self) -> None:
        super().__init__(Code.UNAVAILABLE, _("The hall is full just now. Try again in a moment."))


class Gate:
    """A number of places, and a line for them in the order of arrival.

    One that `gives_way` lets nothing through while moves wait, or the gates `ahead` have a line.
    """

    def __init__(
        self,
        name: str,
        places: int,
        patience: float,
        *,
        gives_way: bool = True,
        ahead: Sequence["Gate"] = (),
    ) -> None:
        self.name, self.patience, self.gives_way, self.ahead = name, patience, gives_way, ahead
        self.places, self.waiting = asyncio.Semaphore(places), 0

    @asynccontextmanager
    async def place(self) -> AsyncIterator[Callable[[], None]]:
        """Hold a place, or raise HallFull. What it yields gives the place up early."""
        await self._wait_in_line()
        held = [self.places]

        def leave() -> None:
            if held:
                held.pop().release()

        timer = asyncio.get_running_loop().call_later(LONGEST_STAY_SECONDS, leave)
        try:
            if self.gives_way:
                await self._give_way()
            yield leave
        finally:
            timer.cancel()
            leave()

    async def _give_way(self) -> None:
        until = time.monotonic() + LONGEST_GIVING_WAY_SECONDS
        while time.monotonic() < until and (
            threads.are_behind() or any(gate.waiting for gate in self.ahead)
        ):
            await asyncio.sleep(LOOK_AGAIN_SECONDS)

    async def _wait_in_line(self) -> None:
        self.waiting += 1
        try:
            async with asyncio.timeout(self.patience if self.waiting <= LONGEST_LINE else 0):
                await self.places.acquire()
        except TimeoutError:
            TURNED_AWAY.labels(self.name).inc()
            raise HallFull from None
        finally:
            self.waiting -= 1


#: A round brings its moves with it, so none begins while those of the others are waiting.
DEALS = Gate("deals", places=2, patience=3)
