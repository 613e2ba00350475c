from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_out
from django.utils.translation import gettext_lazy as _


class NotificationsConfig(AppConfig):
    name = "notifications"
    verbose_name = _("Notifications")

    def ready(self) -> None:
        from allauth.account import signals

        from games.matches import looking
        from games.web.socket import feeds
        from notifications import feed, inbox, recipients

        looking.on_look.connect(inbox.clear_table)
        user_logged_out.connect(recipients.unsubscribe)
        for new_password in (signals.password_changed, signals.password_reset):
            new_password.connect(recipients.unsubscribe_others)
        feeds.FEEDS.append(feed.open_for)
