from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from economy.admin.bases import ReadOnly
from staff.models import Action, Audit


@admin.register(Action)
class ActionAdmin(ReadOnly):
    list_display = fields = ("created_at", "deed", "player", "match", "detail", "reason", "by")
    list_filter = ["deed"]
    list_select_related = ["player", "match", "by"]
    search_fields = ["=player__username", "=by__username"]
    search_help_text = _("The whole name of a player, or of a member of staff.")
    sortable_by = ()


@admin.register(Audit)
class AuditAdmin(ReadOnly):
    list_display = ["created_at", "__str__"]
    fields = ["created_at", "differences", "report"]
