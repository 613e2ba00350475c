"""What this app holds about a player. See `accounts.holdings`."""

from accounts.holdings import Holding, delete, fields
from social.models import Block, Challenge, Friendship, Preferences

DATES = ("asked_at", "accepted_at")
PREFERENCES = ("hides_presence", "friends_only", "refuses_requests", "game", "rules", "clock")

HOLDINGS = [
    Holding(
        Friendship,
        path="asker",
        download={"friends_asked": fields("asked__username", *DATES)},
        on_deletion=delete,
    ),
    Holding(
        Friendship,
        path="asked",
        download={"friends_asking": fields("asker__username", *DATES)},
        on_deletion=delete,
    ),
    Holding(
        Block, download={"blocks": fields("blocked__username", "created_at")}, on_deletion=delete
    ),
    # Who has blocked the player is the blocker's secret.
    Holding(Block, path="blocked", download={}, on_deletion=delete),
    Holding(
        Challenge,
        path="sender",
        download={"challenges_sent": fields("player__username", "match")},
        on_deletion=delete,
    ),
    Holding(
        Challenge,
        download={"challenges_received": fields("sender__username", "match")},
        on_deletion=delete,
    ),
    Holding(Preferences, download={"friend_settings": fields(*PREFERENCES)}, on_deletion=delete),
]
