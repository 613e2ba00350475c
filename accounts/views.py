from typing import Any

from allauth.account.views import SignupView
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from accounts.models import FOR_GOOD, Player


class PlayerRequest(HttpRequest):
    """For annotating views behind `login_required`."""

    user: Player


def suspension_page(request: HttpRequest, player: Player) -> HttpResponse:
    until = None if player.suspended_until == FOR_GOOD else player.suspended_until
    return render(request, "accounts/suspended.html", {"until": until}, status=403)


class SignUp(SignupView):
    def form_valid(self, form: Any) -> Any:
        try:
            return super().form_valid(form)
        except IntegrityError:
            # Another request took the name between the form's check and the insert.
            form.add_error("username", _("That name is taken."))
            return self.form_invalid(form)
