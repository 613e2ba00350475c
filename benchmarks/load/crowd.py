"""Many tables at a person's pace, and beside them some players who let their clocks run out."""

import asyncio
import time
from collections.abc import Callable, Coroutine
from dataclasses import dataclass, field
from random import Random
from typing import Any

from websockets.exceptions import WebSocketException

from benchmarks.load import hall
from benchmarks.load.seats import Failed, Seat, close_all, play_a_move

MOVE_EVERY = 4
MOVES_A_MATCH = 104
ABSENT_CLOCK = 10
SETTINGS = {
    **hall.SETTINGS,
    # The first tables have to wait while the others are seated.
    "DICEHALL_DICE_MOVE_SECONDS": "900",
    "DICEHALL_LIARS_MOVE_SECONDS": str(ABSENT_CLOCK),
}
SEATED_AT_ONCE = 6
TROUBLES = (Failed, OSError, WebSocketException)


@dataclass
class Crowd:
    seconds: float
    chance: Random = field(default_factory=lambda: Random(1))
    tables: dict[tuple[hall.Player, hall.Player], list[Seat]] = field(default_factory=dict)
    latencies: list[float] = field(default_factory=list)
    #: By match id: when its seat was told that the time had run out.
    timed_out_at: dict[str, float] = field(default_factory=dict)
    finished: int = 0
    errors: list[str] = field(default_factory=list)

    async def seat(self, players: list[hall.Player]) -> None:
        turns = asyncio.Semaphore(SEATED_AT_ONCE)

        async def seat_table(host: hall.Player, guest: hall.Player, moves_made: int) -> None:
            async with turns:
                seats = self.tables[host, guest] = await hall.begin_match(host, guest)
                for _ in range(moves_made):
                    await play_a_move(seats)

        pairs = zip(players[::2], players[1::2], strict=True)
        await asyncio.gather(*(seat_table(*pair, self._head_start()) for pair in pairs))

    async def play(self, absent: list[hall.Player]) -> None:
        until = time.time() + self.seconds
        await asyncio.gather(
            *(self._guarded(self._keep_playing, pair, until) for pair in self.tables),
            *(self._guarded(self._keep_missing, player, until) for player in absent),
        )

    async def leave(self) -> None:
        await asyncio.gather(*map(close_all, self.tables.values()))

    def _head_start(self) -> int:
        """Matches end, settle and begin as often as in a hall that has been open for hours."""
        stage = self.chance.randrange(MOVES_A_MATCH)
        return stage if stage + self.seconds / MOVE_EVERY >= MOVES_A_MATCH else 0

    async def _keep_playing(self, pair: tuple[hall.Player, hall.Player], until: float) -> None:
        move_at = time.time() + self.chance.uniform(0, MOVE_EVERY)
        while move_at < until:
            await asyncio.sleep(move_at - time.time())
            seats = self.tables[pair]
            self.latencies.append(await play_a_move(seats))
            if seats[0].position.over:
                self.finished += 1
                await close_all(seats)
                self.tables[pair] = await hall.begin_match(*pair)
            move_at += MOVE_EVERY

    async def _keep_missing(self, player: hall.Player, until: float) -> None:
        await asyncio.sleep(self.chance.uniform(0, ABSENT_CLOCK))
        while time.time() + ABSENT_CLOCK < until:
            order = {"game": "liars_dice", "mode": "ranked", "seats": 2}
            match = await player.call("/matches", order)
            seat = await player.watch(match["id"])
            await seat.reach(match["version"] + 1)
            self.timed_out_at[match["id"]] = seat.heard_at
            await seat.close()

    async def _guarded(
        self, act: Callable[..., Coroutine[Any, Any, None]], *arguments: Any
    ) -> None:
        try:
            await act(*arguments)
        except TROUBLES as error:
            self.errors.append(repr(error))
