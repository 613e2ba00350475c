import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts import guests, names
from accounts.models import Player
from accounts.views import suspension_page

logger = logging.getLogger(__name__)

# The header already shows who is logged in.
SILENT_MESSAGES = {"account/messages/logged_in.txt", "account/messages/logged_out.txt"}


class AccountAdapter(DefaultAccountAdapter):
    def clean_username(self, username: str, shallow: bool = False) -> str:
        return Player.objects.clean_new_name(username)

    def authenticate(self, request: HttpRequest, **credentials: Any) -> Any:
        """Every spelling of a name has to count against the same limit on guesses."""
        credentials["username"] = names.key(credentials.get("username", ""))
        return super().authenticate(request, **credentials)

    def set_password(self, user: Any, password: str) -> None:
        # Saving every field could undo a suspension made since this request began.
        user.set_password(password)
        user.save(update_fields=["password"])

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account")

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        """A mail server that is down must not undo a sign-up."""
        try:
            super().send_mail(template_prefix, email, context)
        except OSError:
            logger.exception("Mail could not be sent.")
            self.request.mail_failed = True
            messages.error(self.request, _("The mail could not be sent. Try again later."))

    def pre_login(self, request: HttpRequest, user: Any, **options: Any) -> HttpResponse | None:
        return None if user.can_play else suspension_page(request, user)

    def login(self, request: HttpRequest, user: Any) -> None:
        if guest_id := guests.guest_id(request):
            guests.identified.send(Player, guest_id=guest_id, player_id=user.pk)
        super().login(request, user)

    def add_message(
        self,
        request: HttpRequest,
        level: int,
        message_template: str | None = None,
        *args: Any,
        **options: Any,
    ) -> None:
        if message_template not in SILENT_MESSAGES and not hasattr(request, "mail_failed"):
            super().add_message(request, level, message_template, *args, **options)
