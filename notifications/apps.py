from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class NotificationsConfig(AppConfig):
    name = "notifications"
    verbose_name = _("Notifications")

    def ready(self) -> None:
        from games.matches import looking
        from notifications import inbox

        looking.on_look.connect(inbox.clear_table)
