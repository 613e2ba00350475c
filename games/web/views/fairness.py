"""The evidence: one match's record and its check, and the faces of all matches."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from games.lobby import commitments
from games.matches import access, records
from games.stats import tallies
from games.web.presenters import PRESENTERS


@never_cache
def check_page(request: HttpRequest, match_id: UUID) -> HttpResponse:
    match = access.ended_match_for(request.user.pk, match_id)
    context = {
        "match": match,
        "presenter": PRESENTERS[match.game],
        "record": records.published(match),
        "seat": access.seat_of(access.lineup(match.pk), request.user.pk),
    }
    return render(request, "games/check.html", context)


@never_cache
def record_file(request: HttpRequest, match_id: UUID) -> HttpResponse:
    record = records.published(access.ended_match_for(request.user.pk, match_id))
    saved_as = {"Content-Disposition": f'attachment; filename="dicehall-{match_id}.json"'}
    return JsonResponse(record, json_dumps_params={"indent": 1}, headers=saved_as)


@never_cache
def fairness_page(request: HttpRequest) -> HttpResponse:
    player_id, counted = request.user.pk, [(_("All finished matches"), tallies.of_hall())]
    if player_id:
        counted.append((_("Your own dice"), tallies.of_player(player_id)))
    context = {
        "tallies": counted,
        "next_commitment": player_id and commitments.next_commitment(player_id),
    }
    return render(request, "games/fairness.html", context)
