"""The tables that the lobby shows to everyone, as plain data that can cross the channel layer."""

from typing import Any

from django.db.models import Prefetch, QuerySet

from games.engine.table import Mode
from games.models import Match, Seat, Status

SHOWN = 8


def current() -> dict[str, list[dict[str, Any]]]:
    live = Match.objects.filter(due_at__isnull=False)
    return {
        "open": _described(live.filter(status=Status.WAITING, listed=True)),
        "ranked": _described(live.filter(status=Status.RUNNING, mode=Mode.RANKED)),
    }


def concerns(match: Match) -> bool:
    return match.listed or (match.mode == Mode.RANKED and match.started_at is not None)


def _described(matches: QuerySet[Match]) -> list[dict[str, Any]]:
    seats = Prefetch("seats", Seat.objects.select_related("player"))
    return [
        {
            "id": str(match.pk),
            "game": match.game,
            "stake": match.stake,
            "seat_count": match.seat_count,
            "seats": [{"name": seat.name, "bot": not seat.player_id} for seat in match.seats.all()],
        }
        for match in matches.defer("state").prefetch_related(seats).order_by("-created_at")[:SHOWN]
    ]
