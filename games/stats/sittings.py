"""A sitting: the staked rounds of one game that a player has played with no long break between."""

from datetime import timedelta

from games.models import Match, Seat, Status

BREAK = timedelta(minutes=20)
MOST_ROUNDS = 200


def before(player_id: int, match: Match) -> list[int]:
    """Return the player's net points in each round of the sitting that led up to this match."""
    if not (match.stake and (start := match.started_at)):
        return []
    rounds = Seat.objects.filter(
        player=player_id,
        match__game=match.game,
        match__stake__gt=0,
        match__status=Status.FINISHED,
        match__ended_at__range=(start - timedelta(days=1), start),
    ).order_by("-pk")
    changes = []
    for points, began, ended in rounds.values_list(
        "points", "match__started_at", "match__ended_at"
    )[:MOST_ROUNDS]:
        if not (began and ended) or start - ended > BREAK:
            break
        changes.append(points or 0)
        start = began
    return changes
