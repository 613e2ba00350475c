from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class RoomsConfig(AppConfig):
    name = "rooms"
    verbose_name = _("Rooms")

    def ready(self) -> None:
        from games.matches import announce
        from rooms import news

        announce.on_status_change.connect(news.match_changed)
