"""Hints during practice, and the review after any match."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.refusals import Code, Refusal
from games.engine.table import Table
from games.matches import access, records
from games.matches.access import Lineup
from games.models import Match
from games.web.coaches import coach_of
from games.web.presenters import PRESENTERS


@never_cache
def hint(request: HttpRequest, match_id: UUID) -> HttpResponse:
    match = access.match_for(request.user.pk, match_id)
    seat = access.seat_of(access.lineup(match.pk), request.user.pk)
    if not match.policy.hinted or seat is None:
        raise Refusal(Code.FORBIDDEN, _("Hints are for your own practice matches only."))
    table = match.table
    lines = [(_("Ask when it is your move."), "")]
    if table.turn == seat:
        view = table.game.view(table.state, seat)
        lines = coach_of(match.game, match.rules).hint(view, request.GET)
    return render(request, "games/_hint.html", {"lines": lines})


@never_cache
def review_page(request: HttpRequest, match_id: UUID) -> HttpResponse:
    match = access.ended_match_for(request.user.pk, match_id)
    context = review_context(request, match, access.lineup(match.pk), records.tables(match))
    return render(request, [f"games/review/{match.game}.html", "games/review/page.html"], context)


def review_context(
    request: HttpRequest, match: Match, lineup: Lineup, tables: list[Table]
) -> dict[str, Any]:
    own = access.seat_of(lineup, request.user.pk)
    seats = {str(number): number for number in range(len(lineup))}
    seat = seats.get(request.GET.get("seat", ""), own or 0)
    commentary = coach_of(match.game, match.rules).review(tables, seat)
    return {
        "match": match,
        "presenter": PRESENTERS[match.game],
        "lineup": lineup,
        "seat": seat,
        "is_own": seat == own,
        "commentary": commentary,
        "remarks": [(each, lineup[each.seat]) for each in commentary.remarks] if commentary else [],
    }
