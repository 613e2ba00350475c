from typing import Any

from django.db import migrations
from django.db.models import Max


def rank_cautiously(apps: Any, schema_editor: Any) -> None:
    """Give each entry on a board of ratings its cautious estimate. The ratings stay as they are."""
    rating, seat, standing = (
        apps.get_model("games", name) for name in ("Rating", "Seat", "Standing")
    )
    for each in rating.objects.iterator():
        rated = seat.objects.filter(
            player=each.player_id, match__game=each.game, rating__isnull=False
        )
        points = round(1500 + 40 * (each.mu - 25))
        standing.objects.filter(player=each.player_id, board=f"rating:{each.game}").update(
            value=round(points - 120 * each.sigma),
            rating=points,
            provisional=each.sigma > 1.5,
            played_at=rated.aggregate(last=Max("match__ended_at"))["last"],
        )


class Migration(migrations.Migration):
    dependencies = [("games", "0007_cautious_ratings")]

    operations = [migrations.RunPython(rank_cautiously)]
