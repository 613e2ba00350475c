from django import template

from games.coach import puzzles

register = template.Library()

MOST_COUNTED = 20


@register.inclusion_tag("games/lessons/_offer.html")
def waiting_puzzles(player_id: int | None) -> dict[str, int]:
    """`{% waiting_puzzles user.pk %}` offers the player's puzzles, if any are waiting."""
    waiting = puzzles.unsolved(player_id).order_by()[: MOST_COUNTED + 1] if player_id else None
    return {"count": 0 if waiting is None else waiting.count(), "most": MOST_COUNTED}
