from typing import Any

from django.contrib import admin
from django.db import models
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts import names
from economy.amounts import AmountField
from economy.models import Account, Item, Transfer


class OfferedFiltersOnly(admin.ModelAdmin[Any]):
    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django would let `?secret__startswith=` guess a secret or a password hash bit by bit."""
        name, _separator, test = lookup.partition("__")
        offered = [getattr(each, "parameter_name", each) for each in self.list_filter]
        return name in offered and test in ("", "exact", "gte", "lt")


class ReadOnly(OfferedFiltersOnly):
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class TypedAmounts(OfferedFiltersOnly):
    """Lets `1,000` be typed into any amount."""

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **options: Any) -> Any:
        if isinstance(db_field, models.PositiveIntegerField):
            return db_field.formfield(form_class=AmountField, min_value=1)
        return super().formfield_for_dbfield(db_field, request, **options)


@admin.register(Item)
class ItemAdmin(TypedAmounts):
    """The games give each item its effect, so there are none to add or delete."""

    list_display = fields = ("key", "price", "daily_limit", "on_sale")
    readonly_fields = ["key"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Item | None = None) -> bool:
        return False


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
