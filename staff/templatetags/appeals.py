from typing import Any

from django import template

from accounts.models import Player
from staff.models import ActionKind
from staff.reports import sending
from staff.reports.forms import AppealForm

register = template.Library()


@register.inclusion_tag("staff/reports/_appeal.html")
def reason_and_appeal(player: Player, typed: AppealForm | None = None) -> dict[str, Any]:
    """Tell a suspended player why, and offer the appeal or say what became of it."""
    suspension = player.staff_actions.filter(kind=ActionKind.SUSPEND).first()
    return {
        "reason": suspension and suspension.reason,
        "appeal": sending.appeal_of(player),
        # A guest could never come back for the answer.
        "form": None if player.is_guest else typed or AppealForm.for_player(player),
    }
