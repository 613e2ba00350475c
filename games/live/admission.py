"""Lets a few pieces of work into a web process at a time, so that overload makes a line.

Without it each request takes a thread at once, and together they starve the running tables.
A socket's move passes no gate.
"""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from django.utils.translation import gettext as _
from prometheus_client import Counter

from accounts.refusals import Code, Refusal
from games.live import threads

#: Work that takes longer is waiting for something, such as a mail server, and gives up its place.
LONGEST_STAY_SECONDS = 2
LONGEST_LINE = 2000

TURNED_AWAY = Counter("dicehall_turned_away", "Work that found the hall full.", ["gate"])


class HallFull(Refusal):
    def __init__(self) -> None:
        super().__init__(Code.UNAVAILABLE, _("The hall is full just now. Try again in a moment."))


class Gate:
    """A number of places, and a line for them in the order of arrival."""

    def __init__(self, name: str, places: int, patience: float, *, gives_way: bool = True) -> None:
        self.name, self.patience, self.gives_way = name, patience, gives_way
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
                await threads.let_others_go_first()
            yield leave
        finally:
            timer.cancel()
            leave()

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


#: A deal waits behind the moves for a thread. So the longer moves take, the fewer rounds begin.
DEALS = Gate("deals", places=2, patience=3, gives_way=False)
