"""Hints during practice, and the review after any match."""

from dataclasses import replace
from typing import Any, NamedTuple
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


class Page(NamedTuple):
    """The part of a match that a review or a replay shows. Most matches are a single one."""

    #: The step that the first of the tables follows.
    first: int
    tables: list[Table]
    #: The step that was asked for, and the last of the whole match.
    step: int
    last: int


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
    context = review_context(request, match, access.lineup(match.pk), chosen_page(request, match))
    return render(request, [f"games/review/{match.game}.html", "games/review/page.html"], context)


def chosen_page(request: HttpRequest, match: Match) -> Page:
    """Return the page of the step that the address names, or else that of the opening."""
    text, last = request.GET.get("step", ""), match.moves.count()
    is_number = text.isdecimal() and len(text) <= len(str(last))
    step = int(text) if is_number and int(text) <= last else 0
    length = coach_of(match.game, match.rules).steps_a_page or last + 1
    return Page(*records.stretch(match, step, length), step, last)


def review_context(
    request: HttpRequest, match: Match, lineup: Lineup, page: Page
) -> dict[str, Any]:
    own = access.seat_of(lineup, request.user.pk)
    seats = {str(number): number for number in range(len(lineup))}
    seat = seats.get(request.GET.get("seat", ""), own or 0)
    commentary = coach_of(match.game, match.rules).review(page.tables, seat)
    first, following = page.first, page.first + len(page.tables)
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
        "later": following if following <= page.last else None,
    }
