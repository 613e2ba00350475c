"""Tells a match's sockets what it now is, so that they need not ask the database."""

from typing import Any, TypedDict
from uuid import UUID

from django.db import transaction

from accounts import push
from games.lobby import listing
from games.models import Match

LOBBY = "lobby"


class Snapshot(TypedDict):
    """For the server only: `state` has every hand. Pages get a view that is built from it."""

    id: str
    version: int
    status: str
    stake: int
    bot_level: str
    state: dict[str, Any]
    due_at: float | None
    commitment: str
    secret: str | None
    result: dict[str, Any] | None
    room: dict[str, Any]


def group(match_id: UUID) -> str:
    return f"match.{match_id}"


def snapshot(match: Match) -> Snapshot:
    return Snapshot(
        id=str(match.pk),
        version=match.version,
        status=str(match.status),
        stake=match.stake,
        bot_level=str(match.bot_level),
        state=match.state,
        due_at=match.due_at.timestamp() if match.due_at else None,
        commitment=match.commitment,
        secret=match.published_secret,
        result=match.result,
        room=match.room,
    )


def table_changed(match: Match) -> None:
    push.after_commit(group(match.pk), {"type": "table.changed", "snapshot": snapshot(match)})


def listing_changed(match: Match) -> None:
    """The lists are read once, after the commit, for every page that shows them."""

    def tell_the_lobby() -> None:
        push.after_commit(LOBBY, {"type": "listing.changed", "listing": listing.current()})

    if listing.concerns(match):
        transaction.on_commit(tell_the_lobby, robust=True)
