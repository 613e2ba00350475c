"""django-allauth's forms, in the hall's words."""

from typing import Any

from allauth.account import forms
from allauth.account.models import EmailAddress
from django.utils.translation import gettext as _

from accounts import names


class SignupForm(forms.SignupForm):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        _tidy(self, name_field="username")
        self.fields["username"].help_text = _(
            "Others see this. Up to %(longest)d letters or digits, in any script."
        ) % {"longest": names.LONGEST}
        self.fields["email"] = self.fields.pop("email")
        self.fields["email"].help_text = _("Only for resetting a forgotten password.")
        self.fields["password1"].help_text = _("At least 8 characters, and not a common one.")


class LoginForm(forms.LoginForm):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        _tidy(self, name_field="login")


class ResetPasswordForm(forms.ResetPasswordForm):
    def clean_email(self) -> str:
        """An unconfirmed address may be a typing slip, and so a stranger's."""
        email = super().clean_email()
        confirmed = EmailAddress.objects.filter(email=email.lower(), verified=True)
        self.users = [player for player in self.users if confirmed.filter(user=player).exists()]
        return email


def _tidy(form: Any, name_field: str) -> None:
    for field in form.fields.values():
        field.widget.attrs.pop("placeholder", None)
    name = form.fields[name_field]
    name.label = _("Name")
    name.widget.attrs.update(autofocus=True, autocapitalize="none", spellcheck="false")
