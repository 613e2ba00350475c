"""Hints during practice, and the review after any match."""

from dataclasses import replace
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
    tables = records.tables(match)
    step = chosen_step(request, len(tables) - 1)
    context = review_context(request, match, access.lineup(match.pk), tables, step)
    return render(request, [f"games/review/{match.game}.html", "games/review/page.html"], context)


def chosen_step(request: HttpRequest, last: int) -> int:
    """The step that the address names, or the opening if the match has no such step."""
    text = request.GET.get("step", "")
    is_number = text.isdecimal() and len(text) <= len(str(last))
    return int(text) if is_number and int(text) <= last else 0


def review_context(
    request: HttpRequest, match: Match, lineup: Lineup, tables: list[Table], step: int = 0
) -> dict[str, Any]:
    """The coach's words on the match, or in a long one on the page that has this step."""
    own = access.seat_of(lineup, request.user.pk)
    seats = {str(number): number for number in range(len(lineup))}
    seat = seats.get(request.GET.get("seat", ""), own or 0)
    coach = coach_of(match.game, match.rules)
    size = coach.steps_a_page or len(tables)
    first = max(step - 1, 0) // size * size
    commentary = coach.review(tables[first : first + size + 1], seat)
    remarks = commentary.remarks if commentary else []
    return {
        "match": match,
        "presenter": PRESENTERS[match.game],
        "lineup": lineup,
        "seat": seat,
        "is_own": seat == own,
        "commentary": commentary,
        "remarks": [(replace(each, step=first + each.step), lineup[each.seat]) for each in remarks],
        "earlier": first or None,
        "later": first + size + 1 if first + size + 1 < len(tables) else None,
    }
