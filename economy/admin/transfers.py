from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts import names
from economy.admin.bases import ReadOnly
from economy.models import Account, Transfer


@admin.register(Transfer)
class TransferAdmin(ReadOnly):
    list_display = ["id", "created_at", "source", "target", "amount", "asset", "reason", "note"]
    list_filter = ["reason", "asset"]
    search_fields = ["key"]
    search_help_text = _("A player’s whole name.")
    ordering = ["-id"]
    sortable_by = ["id"]
    # A join would be made before the page is cut out of a million rows.
    list_select_related = ()

    def get_queryset(self, request: HttpRequest) -> QuerySet[Transfer]:
        return Transfer.objects.prefetch_related("source__player", "target__player")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Transfer], search_term: str
    ) -> tuple[QuerySet[Transfer], bool]:
        if not search_term.strip():
            return queryset, False
        accounts = list(Account.objects.filter(player__name_key=names.key(search_term)))
        return queryset.filter(Q(source__in=accounts) | Q(target__in=accounts)), False
