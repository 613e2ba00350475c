from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules
from django.utils.translation import gettext_lazy as _


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = _("Games")

    def ready(self) -> None:
        from games.lobby import listing, summons
        from games.matches import announce

        announce.on_status_change.connect(listing.announce_change)
        announce.on_status_change.connect(summons.announce_start)
        autodiscover_modules("listeners")
