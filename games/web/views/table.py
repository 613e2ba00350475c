from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.template.loader import render_to_string
from django.utils.safestring import mark_safe
from django.views.decorators.cache import never_cache

from economy import wallets
from games.matches import access, announce, commitments
from games.models import Match
from games.web import frames, purse
from games.web.presenters import PRESENTERS


@never_cache
def match_page(request: HttpRequest, match_id: UUID) -> HttpResponse:
    match = get_object_or_404(Match, pk=match_id)
    lineup, snapshot = access.lineup(match.pk), announce.snapshot(match)
    seat = access.seat_of(lineup, request.user.pk)
    player_id = None if seat is None else request.user.pk
    next_commitment = player_id and commitments.next_commitment(player_id)
    private = _private(player_id, str(next_commitment)) if player_id else None
    frame = frames.draw(snapshot, lineup, seat, private)
    context = {
        "presenter": PRESENTERS[match.game],
        "match_id": match.pk,
        "terms": {"mode": match.mode, "seats": len(lineup), "stake": match.stake},
        "table": mark_safe(frame.page),
        "stamp": frames.stamp(snapshot, frame),
        "next_commitment": next_commitment,
    }
    return render(request, "games/match.html", context)


def _private(player_id: int, next_commitment: str) -> frames.Private:
    seal = render_to_string("games/_next_seal.html", {"next_commitment": next_commitment})
    return frames.Private(purse.tray(wallets.purse(player_id)), seal)
