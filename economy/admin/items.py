from django.contrib import admin
from django.http import HttpRequest

from economy.admin.bases import TypedAmounts
from economy.models import Item


@admin.register(Item)
class ItemAdmin(TypedAmounts):
    """Edits an item's terms. The games give each its effect, so none is added or deleted."""

    list_display = fields = ("key", "price", "daily_limit", "on_sale")
    readonly_fields = ["key"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Item | None = None) -> bool:
        return False
