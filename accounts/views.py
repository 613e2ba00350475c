from typing import Any

from allauth.account.views import SignupView
from django.db import IntegrityError
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.models import Player


class PlayerRequest(HttpRequest):
    """For annotating views behind `login_required`."""

    user: Player


class SignUp(SignupView):
    def form_valid(self, form: Any) -> Any:
        try:
            return super().form_valid(form)
        except IntegrityError:
            # Another request took the name between the form's check and the insert.
            form.add_error("username", _("That name is taken."))
            return self.form_invalid(form)
