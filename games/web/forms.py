from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.refusals import Code, Refusal
from economy.amounts import AmountField
from games.engine.contract import AnyGame
from games.engine.table import Mode
from games.matches.orders import Order
from games.models import mode_choices


class SitDownForm(forms.Form):
    mode = forms.ChoiceField(label=gettext_lazy("Mode"), choices=mode_choices)
    seats = AmountField(label=gettext_lazy("Players"))
    stake = AmountField(label=gettext_lazy("Stake"), min_value=0, required=False)
    seed = forms.CharField(label=gettext_lazy("Seed"), required=False)
    commitment = forms.CharField(label=gettext_lazy("Commitment"), required=False)

    def order(self, game: AnyGame) -> Order:
        if not self.is_valid():
            name, faults = next(iter(self.errors.items()))
            values = {"field": self.fields[name].label, "fault": faults[0]}
            raise Refusal(Code.MALFORMED, _("%(field)s: %(fault)s") % values)
        chosen = self.cleaned_data
        return Order(
            game,
            Mode(chosen["mode"]),
            chosen["seats"],
            chosen["stake"] or 0,
            seed=chosen["seed"],
            commitment=chosen["commitment"],
        )
