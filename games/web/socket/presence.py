"""The consumer's part in a table of several people: presence and reactions."""

from contextlib import suppress
from typing import Any

from redis import RedisError

from games.live.consuming import LeanConsumer
from games.live.threads import in_thread
from games.matches import announce
from games.web.rendering import reactions
from games.web.socket.connected_seats import Presence
from games.web.socket.session import Visit


class Company(LeanConsumer):
    visit: Visit
    #: None unless the table has two or more people.
    presence: Presence | None = None

    async def greet(self) -> None:
        screen = self.visit.screen
        if screen and sum(not occupant.bot for occupant in screen.lineup) > 1:
            self.presence = Presence()
            await self.tell_table("presence.asked", channel=self.channel_name)
            await self.stay_present()

    async def stay_present(self) -> None:
        if self.presence is None:
            return
        if self.visit.seat is not None and self.presence.is_time_to_repeat():
            await self.tell_table("presence.told", channel=self.channel_name, seat=self.visit.seat)
        await self.show_presence()

    async def say_goodbye(self) -> None:
        if self.presence and self.presence.spoke_at:
            await self.tell_table("presence.told", channel=self.channel_name, seat=None)

    async def react(self, message: dict[str, Any]) -> None:
        seat = await in_thread(self.visit.seat_for_reaction)
        await self.tell_table("reaction.made", seat=seat, reaction=reactions.read(message))

    async def presence_asked(self, event: dict[str, Any]) -> None:
        if self.visit.seat is not None:
            answer = {
                "type": "presence.told",
                "channel": self.channel_name,
                "seat": self.visit.seat,
            }
            with suppress(RedisError):
                await self.channel_layer.send(event["channel"], answer)

    async def presence_told(self, event: dict[str, Any]) -> None:
        if self.presence:
            self.presence.hear(event["channel"], event["seat"])
            await self.show_presence()

    async def reaction_made(self, event: dict[str, Any]) -> None:
        if screen := self.visit.screen:
            await self.send(reactions.bubble(screen.lineup[event["seat"]].name, event["reaction"]))

    async def show_presence(self) -> None:
        if self.presence and (markup := self.presence.update()):
            await self.send(markup)

    async def tell_table(self, kind: str, **event: Any) -> None:
        assert self.visit.match_id is not None
        group = announce.group(self.visit.match_id)
        # Presence is told again before long, and neither it nor a reaction is worth the socket.
        with suppress(RedisError):
            await self.channel_layer.group_send(group, {"type": kind, **event})
