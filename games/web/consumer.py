"""The one socket. It keeps a page's header current and, on a match's page, carries the table."""

import asyncio
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qs
from uuid import UUID

from channels.consumer import get_handler_name
from channels.db import database_sync_to_async
from django.conf import settings
from django.utils import translation

from accounts import limits, push
from accounts.refusals import Refusal
from games.matches import announce
from games.web import listing, messages
from games.web.company import Company
from games.web.flood import FloodGauge
from games.web.visit import Visit

#: Tells the page to load again, and so to find out what it may now see.
ACCESS_ENDED = 4401
FLOODED = 4429
QUEUE_PULSE_SECONDS = 1.5


class HallConsumer(Company):
    queuing: asyncio.Task[None] | None = None

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels would hop to a thread before every message, to close old connections.
        # `database_sync_to_async` does that already wherever one is used.
        await getattr(self, get_handler_name(message))(message)

    async def websocket_connect(self, message: Any) -> None:
        """Subscribe first and read afterwards, so that no change can fall in between."""
        scope: Any = self.scope
        match_id: UUID | None = scope["url_route"]["kwargs"].get("match_id")
        self.visit = Visit(
            scope["user"].pk,
            scope["session"].session_key,
            match_id,
            _address(scope),
            in_lobby="lobby" in scope["url_route"]["kwargs"],
        )
        self.heard = FloodGauge()
        self.groups = [announce.group(match_id)] if match_id else []
        if self.visit.in_lobby:
            self.groups.append(announce.LOBBY)
        if self.visit.player_id:
            self.groups.append(push.player_group(self.visit.player_id))
        translation.activate(_language(scope["query_string"]))
        await super().websocket_connect(message)

    async def connect(self) -> None:
        try:
            everything = await database_sync_to_async(self.visit.everything)()
        except Refusal:
            await self.close()
        else:
            await self.accept()
            await self.send(everything)
            await self.greet()
            if self.visit.queuing:
                self.queuing = asyncio.create_task(self.stay_in_queue())

    async def disconnect(self, code: int) -> None:
        await self.say_goodbye()
        if self.queuing:
            self.queuing.cancel()
            await database_sync_to_async(self.visit.leave_queue)()

    async def stay_in_queue(self) -> None:
        """An open socket is the sign of life, since a background tab's own timers are slowed."""
        with suppress(Refusal):
            while self.visit.queuing:
                await database_sync_to_async(self.visit.stay_in_queue)()
                await asyncio.sleep(QUEUE_PULSE_SECONDS)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.heard.one_too_many():
            await self.close(FLOODED)
            return
        try:
            await self.send(await self.answer(messages.decode(text_data)))
        except Refusal as refusal:
            await self.send(messages.notice(refusal))

    async def answer(self, message: dict[str, Any]) -> str:
        match message.get("type"):
            case "ping":
                await self.stay_present()
                return messages.PONG
            case "react":
                await self.react(message)
                return messages.PONG
            case "sync":
                return await database_sync_to_async(self.visit.everything)()
            case _:
                return await database_sync_to_async(self.visit.move)(message)

    async def table_changed(self, event: dict[str, Any]) -> None:
        screen, snapshot = self.visit.screen, event["snapshot"]
        if screen is None:
            await self.send(messages.room_version(snapshot["version"]))
        elif frame := screen.follow(snapshot):
            await self.send(frame)

    async def listing_changed(self, event: dict[str, Any]) -> None:
        await self.send(listing.draw(event["listing"]))

    async def purse_changed(self, event: dict[str, Any]) -> None:
        await self.send(await database_sync_to_async(self.visit.purse)())

    async def access_changed(self, event: dict[str, Any]) -> None:
        if not await database_sync_to_async(self.visit.is_still_logged_in)():
            await self.end_access()

    async def session_ended(self, event: dict[str, Any]) -> None:
        if event["session"] == push.session_digest(self.visit.session_key):
            await self.end_access()

    async def end_access(self) -> None:
        # A client may ignore the close and go on sending.
        self.visit.screen = None
        await self.close(ACCESS_ENDED)


def _address(scope: Any) -> str:
    forwarded_for = dict(scope["headers"]).get(b"x-forwarded-for", b"").decode("latin1")
    return limits.client_address((scope.get("client") or [""])[0], forwarded_for)


def _language(query: bytes) -> str:
    """The page names its own language, so that its frames agree with it."""
    asked = parse_qs(query.decode("latin1")).get("language", [""])[0]
    return asked if asked in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE
