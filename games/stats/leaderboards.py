"""Leaderboards. Settlement keeps one row for each player on each board, so reading one is quick."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from django.db.models import F, QuerySet
from django.db.models.functions import Greatest
from django.utils import timezone

from accounts.models import Player
from games.engine.table import Ending
from games.models import Match, Rating, Seat, Standing

SHOWN = 50
WINNINGS = "winnings"


@dataclass(frozen=True)
class Place:
    rank: int
    name: str
    value: int
    provisional: bool


def rating_board(game: str) -> str:
    return f"rating:{game}"


def score_board(game: str) -> str:
    return f"score:{game}"


def this_week() -> str:
    """Weeks start on Monday, in UTC."""
    return f"{WINNINGS}:{timezone.now():%G-W%V}"


def daily(day: date) -> str:
    return f"daily:{day}"


def top(board: str) -> list[Place]:
    """Equal values share a rank."""
    rows = (
        Standing.objects.filter(board=board).exclude(player__in=_hidden()).select_related("player")
    )
    places: list[Place] = []
    for count, row in enumerate(rows.order_by("-value", "player_id")[:SHOWN], start=1):
        tied = places and places[-1].value == row.value
        places.append(_place(row, places[-1].rank if tied else count))
    return places


def place_of(player_id: int, board: str) -> Place | None:
    own = Standing.objects.filter(board=board, player=player_id).select_related("player").first()
    if own is None:
        return None
    # Counting everyone and then the few who are hidden needs only the board's index.
    above = Standing.objects.filter(board=board, value__gt=own.value)
    return _place(own, 1 + above.count() - above.filter(player__in=_hidden()).count())


def record(match: Match, seats: list[Seat], changes: list[int], rated: dict[int, Rating]) -> None:
    """`changes` are the seats' net points without any bonus."""
    cut_short = match.policy.once_a_day and match.table.ending is not Ending.PLAYED
    people = sorted((seat for seat in seats if seat.player_id), key=lambda s: s.player_id or 0)
    for seat in people:
        if rating := rated.get(seat.number):
            row = _row(rating_board(match.game), seat)
            row.update(value=rating.points, provisional=rating.is_provisional)
        if seat.score is not None and match.policy.ranks_scores and not cut_short:
            _row(score_board(match.game), seat).update(value=Greatest("value", seat.score))
        if match.day:
            _row(daily(match.day), seat).update(value=seat.score)
        # Only the house's points at a full stake count, so that spare accounts gain nothing.
        if len(people) == 1 and 0 < match.stake == seat.set_aside:
            for board in (WINNINGS, this_week()):
                _row(board, seat).update(value=F("value") + changes[seat.number])


def _row(board: str, seat: Seat) -> QuerySet[Standing]:
    Standing.objects.bulk_create(
        [Standing(board=board, player_id=seat.player_id)], ignore_conflicts=True
    )
    return Standing.objects.filter(board=board, player=seat.player_id)


def _hidden() -> QuerySet[Player, Any]:
    suspended = Player.objects.filter(suspended_until__gt=timezone.now()).values("pk")
    return suspended.union(Player.objects.filter(is_active__in=[False]).values("pk"))


def _place(row: Standing, rank: int) -> Place:
    return Place(rank, row.player.username, row.value, row.provisional)
