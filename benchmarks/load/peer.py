"""boardgame.io's server, and players who speak its lobby's REST calls and its socket.io events."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from benchmarks.load.seats import Move, Position, Seat, call
from deploy.programs import LOOPBACK, Program, find, is_listening, start_together
from deploy.services import Services
from games.engine.dice.scoring import BOXES

SERVER = Path(__file__).resolve().parent.parent / "peer" / "server.js"
EVENT = "42/dice,"


class PeerSeat(Seat):
    def __init__(self, match_id: str, player_id: str, credentials: str) -> None:
        super().__init__(match_id)
        self.player_id, self.credentials = player_id, credentials

    async def send(self, move: Move) -> None:
        who = {"playerID": self.player_id, "credentials": self.credentials}
        action = {"type": "MAKE_MOVE", "payload": {"type": move["type"], "args": [move], **who}}
        await self._emit("update", action, self.position.version, self.match_id, self.player_id)

    async def read(self, frame: str) -> None:
        if frame.startswith(EVENT):
            self._read_event(*json.loads(frame.removeprefix(EVENT)))
        elif frame.startswith("40/dice"):
            await self._emit("sync", self.match_id, self.player_id, self.credentials, 2)
        elif frame.startswith("0"):
            await self.socket.send("40/dice,")
        elif frame == "2":
            await self.socket.send("3")

    def _read_event(self, name: str, _match_id: str, body: Any, *_rest: Any) -> None:
        if name not in ("sync", "update"):
            return
        state = body["state"] if name == "sync" else body
        card = state["G"]["cards"][int(self.player_id)]
        self.position = Position(
            version=state["_stateID"],
            your_move=state["ctx"]["currentPlayer"] == self.player_id,
            over="gameover" in state["ctx"],
            rolls_left=state["G"]["rollsLeft"],
            box=next((box for box in BOXES if box not in card), ""),
        )

    async def _emit(self, *event: Any) -> None:
        await self.socket.send(EVENT + json.dumps(event))


async def begin_match(port: int) -> list[Seat]:
    match_id = (await call(port, "/games/dice/create", {"numPlayers": 2}))["matchID"]
    seats: list[Seat] = []
    for player_id in "01":
        order = {"playerID": player_id, "playerName": f"load{player_id}"}
        joined = await call(port, f"/games/dice/{match_id}/join", order)
        seats.append(PeerSeat(match_id, player_id, joined["playerCredentials"]))
    for seat in seats:
        await seat.open(f"ws://{LOOPBACK}:{port}/socket.io/?EIO=4&transport=websocket")
        await seat.reach(0)
    return seats


@contextmanager
def running(backing: Services, port: int) -> Iterator[Program]:
    settings = {**backing.environment, "PORT": str(port), "NODE_ENV": "production"}
    server = Program(
        "peer",
        [find("node", "nodejs npm"), SERVER],
        backing.directory,
        lambda: is_listening(port),
        {**os.environ, **settings},
    )
    try:
        start_together([server])
        yield server
    finally:
        server.stop()
