"""One socket's stay, and the database work done for it. Most methods are one hop to a thread."""

import math
from contextlib import suppress
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _

from accounts import limits, push, sessions
from accounts.refusals import Code, Refusal
from economy import wallets
from games.engine import storage
from games.engine.modes import Mode
from games.live.resync import Seen
from games.lobby import listing, queue
from games.matches import access, announce, play
from games.web.rendering import listing as listing_markup
from games.web.rendering import purse
from games.web.socket import messages
from games.web.socket.frame_differ import FrameDiffer


@dataclass
class SocketSession:
    player_id: int | None
    session_key: str | None
    match_id: UUID | None
    address: str
    in_lobby: bool = False
    #: Made only once the match has begun, because until then a seat can change hands.
    differ: FrameDiffer | None = None
    queuing: bool = False
    #: While the match has not begun, and its table has not closed.
    room_version: int | None = None

    def __post_init__(self) -> None:
        self.message_limit = limits.BatchedLimit(
            limits.SOCKET_MESSAGES, self.player_id or self.address
        )
        self.login = sessions.SocketLogin(self.player_id, self.session_key)

    @property
    def seat(self) -> int | None:
        return self.differ.seat if self.differ else None

    @property
    def groups(self) -> list[str]:
        return [
            *([announce.group(self.match_id)] if self.match_id else []),
            *([listing.GROUP] if self.in_lobby else []),
            *([push.player_group(self.player_id)] if self.player_id else []),
        ]

    def follow_room(self, snapshot: announce.Snapshot) -> str:
        self.room_version = None if snapshot["result"] else snapshot["version"]
        return messages.room_version(snapshot["version"])

    def seen(self) -> Seen | None:
        if shown := self.differ and self.differ.shown:
            return None if shown["result"] else Seen(shown["version"], shown["due_at"] or 0)
        return None if self.room_version is None else Seen(self.room_version, math.inf)

    def everything(self) -> str:
        self.message_limit.limit.spend(self.message_limit.who)
        if self.player_id and not self.is_still_logged_in():
            raise Refusal(Code.UNAUTHENTICATED, _("You are no longer logged in."))
        tables = listing_markup.draw(listing.current()) if self.in_lobby else self._table()
        return tables + self.purse() or messages.PONG

    def purse(self) -> str:
        if self.player_id is None:
            return ""
        held = wallets.purse(self.player_id)
        return purse.header(held) + (purse.tray(held) if self.seat is not None else "")

    def move(self, message: dict[str, Any]) -> tuple[announce.Snapshot, str]:
        """The match as it now stands, and the notice if the move was refused."""
        differ = self.differ
        if not (self.match_id and differ and differ.shown and differ.seat is not None):
            raise Refusal(Code.FORBIDDEN, _("You have no seat at this table."))
        self.message_limit.spend()
        self.login.renew()
        version, command = play.read_move(storage.game_of(differ.shown["state"]), message)
        receipt = play.submit(self.match_id, differ.seat, version, command)
        # A refusal may be over a price, so the tray is drawn afresh.
        notice = messages.notice(receipt.refusal) + self.purse() if receipt.refusal else ""
        return announce.snapshot(receipt.match), notice

    def exhaust_rate_limit(self) -> None:
        """Or a socket that was cut off for flooding could come straight back."""
        with suppress(Refusal):
            self.message_limit.limit.spend(self.message_limit.who, self.message_limit.limit.most)

    def seat_for_reaction(self) -> int:
        if self.seat is None:
            raise Refusal(Code.FORBIDDEN, _("You have no seat at this table."))
        limits.REACTIONS.spend(self.player_id)
        return self.seat

    def stay_in_queue(self) -> None:
        if self.player_id and self.match_id:
            self.queuing = queue.stay(self.player_id, self.match_id)

    def leave_queue(self) -> None:
        if self.player_id and self.match_id:
            queue.step_away(self.player_id, self.match_id)

    def is_still_logged_in(self) -> bool:
        return sessions.player_id_of(self.session_key) == self.player_id

    def _table(self) -> str:
        if self.match_id is None:
            return ""
        match = access.match_for(self.player_id, self.match_id)
        if match.started_at is None:
            self.queuing = match.mode == Mode.RANKED and self.player_id is not None
            return self.follow_room(announce.snapshot(match))
        lineup = access.lineup(match.pk)
        self.differ = FrameDiffer(lineup, access.seat_of(lineup, self.player_id))
        # The page may still be the waiting room's, if the match began while it was connecting.
        return self.differ.update(announce.snapshot(match)) + messages.room_version(match.version)
