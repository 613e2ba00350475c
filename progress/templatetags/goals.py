"""Today's goals for the home page, and earned achievements for a profile."""

from typing import Any

from django import template

from accounts.models import Player
from progress.achievements import earning
from progress.goals import daily

register = template.Library()


@register.inclusion_tag("progress/_goals.html")
def todays_goals(player: Player) -> dict[str, Any]:
    rows = daily.of(player.pk)
    return {
        "rows": rows,
        "done": sum(row.is_done for row in rows),
        "may_swap": not any(row.swapped for row in rows),
    }


@register.inclusion_tag("progress/_earned.html")
def earned_achievements(player: Player, viewer: object) -> dict[str, Any]:
    everything = earning.of(player.pk)
    earned = [each for each in everything if each.earned_at]
    return {"earned": earned, "total": len(everything), "is_own": player == viewer}
