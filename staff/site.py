from typing import Any

from allauth.account.adapter import get_adapter
from allauth.core import ratelimit
from django.contrib import admin
from django.contrib.admin.forms import AdminAuthenticationForm
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils.translation import gettext_lazy as _

from staff.overview import overview


class StaffLoginForm(AdminAuthenticationForm):
    def clean(self) -> dict[str, Any]:
        """Check the login with allauth, so that wrong guesses here and on the site add up."""
        login = {name: self.cleaned_data.get(name) for name in ("username", "password")}
        if self.request and all(login.values()):
            player: Any = get_adapter().authenticate(self.request, **login)
            if player is None:
                raise self.get_invalid_login_error()
            self.confirm_login_allowed(player)
            if player.is_suspended:
                raise ValidationError(_("This account is suspended."))
            self.user_cache = player
        return self.cleaned_data


class Console(admin.AdminSite):
    site_header = site_title = _("Dice Hall staff")
    index_title = _("The hall today")
    login_form = StaffLoginForm

    def login(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        return ratelimit.consume_or_429(request, action="login") or super().login(
            request, extra_context
        )

    def index(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> TemplateResponse:
        allowed = request.user.has_perm("staff.view_audit")
        return super().index(request, {"overview": allowed and overview(), **(extra_context or {})})
