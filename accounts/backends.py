from typing import Any

from django.contrib.auth.backends import ModelBackend

from accounts.models import Player


class PlayerBackend(ModelBackend):
    """A suspended player's password still checks out, so that the login page can say why they
    may not come in, but no session of theirs is honoured."""

    def get_user(self, user_id: Any) -> Player | None:
        player = super().get_user(user_id)
        return player if player and player.can_play else None
