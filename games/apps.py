from typing import Any

from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules
from django.utils.translation import gettext_lazy as _


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = _("Games")

    def ready(self) -> None:
        from accounts import guests
        from games.lobby import listing
        from games.matches import announce

        guests.identified.connect(hand_over_matches)
        announce.on_status_change.connect(listing.announce_change)
        autodiscover_modules("listeners")


def hand_over_matches(guest_id: int, player_id: int, **signal: Any) -> None:
    from games.lobby import guests

    guests.hand_over(guest_id, player_id)
