"""What this app holds about a player. See `accounts.holdings`."""

from accounts.holdings import Holding, Rows, delete, fields
from accounts.models import Player
from cosmetics import wardrobe
from cosmetics.models import Possession


def _hand_over(earned: Rows, heir: Player) -> None:
    for key in earned.values_list("key", flat=True):
        wardrobe.grant(heir.pk, key)
    earned.delete()


HOLDINGS = [
    Holding(
        Possession,
        download={"cosmetics": fields("key", "worn", "paid", "created_at")},
        on_deletion=delete,
        on_hand_over=_hand_over,
    )
]
