"""Matches, move by move. The state is on no page, and the secret only once it is published."""

import re
from typing import Any

from django.contrib import admin
from django.db.models import Prefetch, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from accounts import names
from economy.admin.bases import ReadOnly
from economy.models import Transfer
from games.matches import clock
from games.models import Match, Seat
from staff import actions, forms
from staff.admin.action_pages import ActionPages, Procedure
from staff.models import ActionKind

#: Wherever it stands in what a player pasted. It is longer than any name.
MATCH_ID = re.compile(r"[0-9a-f]{8}(-?[0-9a-f]{4}){4}[0-9a-f]{8}", re.IGNORECASE)


class OverdueFilter(admin.SimpleListFilter):
    title = _("clock")
    parameter_name = "overdue"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [("yes", _("Overdue"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Match]) -> QuerySet[Match]:
        return queryset & clock.overdue() if self.value() else queryset


@admin.register(Match)
class MatchAdmin(ReadOnly, ActionPages):
    list_display = ["__str__", "players", "mode", "stake", "status", "created_at"]
    list_filter = ("status", "game", "mode", "created_at", OverdueFilter)
    search_fields = ["id"]
    search_help_text = _("A player’s whole name, or a match’s id or link.")
    ordering = ["-created_at"]
    sortable_by = ["created_at"]
    fields = readonly_fields = (
        "id", "game", "mode", "stake", "bot_level", "status", "created_at", "due_at", "ended_at",
        "commitment", "secret_if_published",
    )  # fmt: skip
    procedures = {
        ActionKind.VOID_MATCH: Procedure(
            forms.ActionForm, actions.void_match, lambda m: not m.ended_at
        )
    }

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        seats = Prefetch("seats", Seat.objects.select_related("player"))
        return Match.objects.defer("state").prefetch_related(seats)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Match], search_term: str
    ) -> tuple[QuerySet[Match], bool]:
        if not search_term.strip():
            return queryset, False
        if match_id := MATCH_ID.search(search_term):
            return queryset.filter(pk=match_id[0]), False
        return queryset.filter(seats__player__name_key=names.key(search_term)), False

    @admin.display(description=_("players"))
    def players(self, match: Match) -> str:
        return ", ".join(
            str(seat if seat.player_id else _("%(name)s (bot)") % {"name": seat})
            for seat in match.seats.all()
        )

    @admin.display(description=_("Commitment"))
    def commitment(self, match: Match) -> str:
        return match.commitment

    @admin.display(description=_("secret"))
    def secret_if_published(self, match: Match) -> Any:
        return match.published_secret or _("Still sealed")

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **options: Any
    ) -> HttpResponse:
        match: Match = options["obj"]
        seats = list(match.seats.all())
        transfers = Transfer.objects.filter(table=match.pk).order_by("pk")
        context |= {
            "offered_actions": self.offered_actions(request, match),
            "seats": seats,
            "moves": [
                (move, None if move.seat is None else seats[move.seat])
                for move in match.moves.all()
                if not match.is_todays_daily
            ],
            "transfers": transfers.select_related("source__player", "target__player"),
        }
        return super().render_change_form(request, context, *args, **options)
