"""Players of Dice Hall. They sit down over the API and play on the page's own socket."""

import asyncio
import json
import re
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from subprocess import CompletedProcess
from typing import Any, TypeVar

from websockets.exceptions import ConnectionClosed

from benchmarks.load.seats import Move, Seat, call
from deploy.programs import LOOPBACK, CannotRun

STAKE = 500
#: Enough for any run, however badly a player does.
STARTING_POINTS = 1_000_000
SETTINGS = {"DICEHALL_STARTING_POINTS": str(STARTING_POINTS)}
PING_SECONDS, LONGEST_BETWEEN_PINGS = 4, 20

VERSION = re.compile(r'<div id="stamp" data-version="(\d+)"')
#: The stamp begins a frame, or follows the few lines that begin a next round.
STAMP_WITHIN = 2000
ROLLS_LEFT = re.compile(r'data-throw="\d+:(\d)"')
BOX = re.compile(r'id="box-(\w+)"')
REFUSAL = re.compile(r'id="(?:refusal|crowded)"[^>]* data-code="(\w+)"')

AnySeat = TypeVar("AnySeat", bound="HallSeat")


@dataclass(frozen=True)
class Player:
    port: int
    token: str
    session: str
    name: str

    async def call(self, path: str, body: Any = None) -> Any:
        return await call(self.port, f"/api/v1{path}", body, self.token)

    async def watch(self, match_id: str) -> "HallSeat":
        return await self.take(HallSeat(match_id))

    async def take(self, seat: AnySeat, path: str = "") -> AnySeat:
        """Open the seat's socket, to its match unless there is a path, and wait for an answer."""
        host = f"{LOOPBACK}:{self.port}"
        await seat.open(
            f"ws://{host}{path or f'/ws/matches/{seat.match_id}/'}",
            origin=f"http://{host}",
            additional_headers={"Cookie": f"sessionid={self.session}"},
        )
        try:
            await seat.until(lambda: seat.frames if path else seat.position.version >= 0)
        except BaseException:
            await seat.close()
            raise
        return seat


class HallSeat(Seat):
    frames = 0
    pings = True
    #: When the latest message of any kind came, the answer to a ping too.
    read_at = 0.0

    async def open(self, url: str, **options: Any) -> None:
        await super().open(url, **options)
        if self.pings:
            self._tasks.append(asyncio.create_task(self._ping_as_the_page_does()))

    async def send(self, move: Move) -> None:
        await self.socket.send(json.dumps({**move, "version": self.position.version}))

    async def read(self, frame: str) -> None:
        position, self.frames = self.position, self.frames + 1
        self.read_at = time.time()
        if refusal := REFUSAL.search(frame):
            self.trouble = refusal[1]
        if (
            not (stamp := VERSION.search(frame, 0, STAMP_WITHIN))
            or int(stamp[1]) < position.version
        ):
            return
        position.version = int(stamp[1])
        if 'id="cues"' in frame:
            position.your_move, position.over = "data-your-move" in frame, "data-over" in frame
        if rolls := ROLLS_LEFT.search(frame):
            position.rolls_left = int(rolls[1])
        if box := BOX.search(frame):
            position.box = box[1]

    async def _ping_as_the_page_does(self) -> None:
        pinged_at = time.time()
        with suppress(ConnectionClosed):
            while True:
                await asyncio.sleep(PING_SECONDS)
                silence, since_ping = time.time() - self.read_at, time.time() - pinged_at
                if silence >= PING_SECONDS or since_ping >= LONGEST_BETWEEN_PINGS:
                    pinged_at = time.time()
                    await self.socket.send('{"type": "ping"}')


def terms(game: str, opponents: str) -> dict[str, Any]:
    return {"game": game, "mode": "friendly", "seats": 2, "stake": STAKE, "opponents": opponents}


async def begin_match(host: Player, guest: Player) -> list[Seat]:
    match = await host.call("/matches", terms("dice", "people"))
    await guest.call(f"/matches/{match['id']}/join", {})
    return [await host.watch(match["id"]), await guest.watch(match["id"])]


def enrol(manage: Callable[..., CompletedProcess[str]], port: int, count: int) -> list[Player]:
    code = f"from benchmarks.load.enrolment import enrol; enrol({count})"
    done = manage("shell", "--verbosity", "0", "--command", code)
    if done.returncode:
        raise CannotRun(done.stderr)
    return [Player(port, *line.split()) for line in done.stdout.splitlines()]
