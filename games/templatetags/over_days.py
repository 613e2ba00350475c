from typing import Any

from django import template

from games.engine.time_controls import DAYS
from games.lobby import entry
from games.web.presenters import over_days

register = template.Library()


@register.inclusion_tag("games/over_days/list.html")
def matches_over_days(player_id: int | None) -> dict[str, Any]:
    """List the player's matches over days, by whose turn it is and the most urgent first."""
    if player_id is None:
        return {}
    matches = entry.matches_in_play(player_id).filter(clock=DAYS.key).order_by("due_at")
    found = [
        over_days.summary(each, player_id) for each in matches.prefetch_related("seats__player")
    ]
    return {
        "yours": [each for each in found if each.is_your_turn],
        "theirs": [each for each in found if not each.is_your_turn],
    }
