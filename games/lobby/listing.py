"""The tables that the lobby shows to everyone, as plain data that can cross the channel layer."""

from typing import Any

from django.db import transaction
from django.db.models import Prefetch, QuerySet

from accounts import push
from games.engine.modes import modes_with
from games.models import Match, Seat, Status

GROUP = "lobby"
SHOWN = 8


def current() -> dict[str, list[dict[str, Any]]]:
    live = Match.objects.filter(due_at__isnull=False)
    return {
        "open": _described(live.filter(status=Status.WAITING, listed=True)),
        "ranked": _described(live.filter(status=Status.RUNNING, mode__in=modes_with("rated"))),
    }


def announce_change(match: Match, **signal: Any) -> None:
    """Send the lists to the lobby if they show this match. They are read once, after the commit."""

    def tell_the_lobby() -> None:
        push.after_commit(GROUP, {"type": "listing.changed", "listing": current()})

    if match.listed or (match.policy.rated and match.started_at is not None):
        transaction.on_commit(tell_the_lobby, robust=True)


def _described(matches: QuerySet[Match]) -> list[dict[str, Any]]:
    seats = Prefetch("seats", Seat.objects.select_related("player"))
    return [
        {
            "id": str(match.pk),
            "game": match.game,
            "rules": match.rules,
            "stake": match.stake,
            "seat_count": match.seat_count,
            "seats": [
                {"name": seat.name, "mark": seat.mark, "bot": not seat.player_id}
                for seat in match.seats.all()
            ],
        }
        for match in matches.defer("state").prefetch_related(seats).order_by("-created_at")[:SHOWN]
    ]
