from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.models import FOR_GOOD, Player

# The header already shows who is logged in.
SILENT_MESSAGES = {"account/messages/logged_in.txt", "account/messages/logged_out.txt"}


class AccountAdapter(DefaultAccountAdapter):
    def clean_username(self, username: str, shallow: bool = False) -> str:
        return Player.objects.clean_new_name(username)

    def pre_login(self, request: HttpRequest, user: Any, **options: Any) -> HttpResponse | None:
        if user.is_welcome:
            return None
        until = None if user.suspended_until == FOR_GOOD else user.suspended_until
        return render(request, "accounts/suspended.html", {"until": until}, status=403)

    def add_message(
        self,
        request: HttpRequest,
        level: int,
        message_template: str | None = None,
        *args: Any,
        **options: Any,
    ) -> None:
        if message_template not in SILENT_MESSAGES:
            super().add_message(request, level, message_template, *args, **options)
