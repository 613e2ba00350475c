"""What this app holds about a player. See `accounts.holdings`."""

from typing import Any

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType

from accounts.holdings import Holding, Rows, keep
from accounts.models import Player
from staff.models import Action


def download_actions(actions: Rows, player: Player) -> list[dict[str, Any]]:
    """List what staff did to the player. The download has always called the kind `deed`."""
    rows = actions.values("kind", "detail", "reason", "created_at")
    return [{"deed": row.pop("kind"), **row} for row in rows]


def erase_words(actions: Rows, player: Player) -> None:
    """Erase what staff wrote, which may name the player. Who did what and when is kept."""
    actions.update(reason="", detail="")
    about_players = ContentType.objects.get_for_model(Player)
    entries = LogEntry.objects.filter(content_type=about_players, object_id=str(player.pk))
    entries.update(object_repr=player.username, change_message="")
    voids = Action.objects.filter(match__seats__player=player)
    LogEntry.objects.filter(object_id__in=[str(void.match_id) for void in voids]).update(
        change_message=""
    )
    voids.update(reason="")


HOLDINGS = [
    Holding(
        Action,
        download={"staff_actions": download_actions},
        on_deletion=erase_words,
    ),
    # What a member of staff did is about other people, and is the hall's own record.
    Holding(Action, path="by", download={}, on_deletion=keep),
    Holding(LogEntry, path="user", download={}, on_deletion=keep),
]
