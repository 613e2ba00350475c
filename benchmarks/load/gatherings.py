"""The other ways in which people play through faults: in a room, and over days."""

from dataclasses import dataclass
from typing import Any

from benchmarks.load.regulars import Table


@dataclass
class RoomTable(Table):
    """Friends in one room, whose host deals match after match of quick Dudo with a bot."""

    code: str = ""

    async def _find_match(self) -> dict[str, Any]:
        host, *guests = self.people
        self.code = self.code or (await host.call("/rooms", {}))["code"]
        for guest in guests:
            await guest.call(f"/rooms/{self.code}/join", {})
        if running := await host.call("/matches"):
            return dict(running[0])
        # After a long outage, the room may have passed to whoever came back first.
        room = await host.call(f"/rooms/{self.code}")
        dealer = next(each for each in self.people if each.name == room["host"])
        terms = {"game": self.game, "rules": "quick", "bots": 1}
        return dict(await dealer.call(f"/rooms/{self.code}/matches", terms))


@dataclass
class TableOverDays(Table):
    """Two people who challenge each other over days, and so keep their inboxes busy."""

    async def _find_match(self) -> dict[str, Any]:
        host, guest = self.people
        order = {"name": guest.name, "game": self.game, "clock": "days"}
        match, *_ = await host.call("/matches") or [await host.call("/challenges", order)]
        return dict(await guest.call(f"/matches/{match['id']}/join", {}))
