"""The front page, and choosing a table."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts import guests, limits
from accounts.refusals import Refusal
from accounts.views import PlayerRequest
from economy import wallets
from economy.amounts import grouped
from games.engine.modes import Mode
from games.lobby import commitments, entry, listing, requests, seating
from games.models import Tier, level_choices
from games.web.presenters import PRESENTERS
from games.web.presenters.contract import Presenter
from games.web.rendering import listing as listing_markup
from games.web.views.forms import SitDownForm

USUAL_SEATS = 2


@never_cache
def home(request: HttpRequest) -> HttpResponse:
    context = {
        "games": PRESENTERS.values(),
        "in_play": _in_play(request),
        "listing": listing_markup.draw(listing.current()),
        "next_commitment": request.user.pk and commitments.next_commitment(request.user.pk),
        "starting_points": settings.STARTING_POINTS,
    }
    return render(request, "games/home.html", context)


@never_cache
def choose_table(request: HttpRequest, presenter: Presenter) -> HttpResponse:
    if request.method == "POST":
        return _sit_down(request, presenter)
    seats, player_id = _seats(request, presenter), request.user.pk
    balance = wallets.purse(request.user.pk).balance if request.user.is_authenticated else None
    tiers = Tier.objects.filter(game=presenter.game.key, seats=seats)
    offers = [_offer(tier, presenter, balance) for tier in tiers]
    context = {
        "presenter": presenter,
        "seats": seats,
        "offers": offers,
        "bot_levels": level_choices(),
        "shortfall": _shortfall(request, offers),
        "in_play": _in_play(request),
        "next_commitment": player_id and commitments.next_commitment(player_id),
    }
    return render(request, "games/choose_table.html", context)


@never_cache
@login_required
def invite(request: PlayerRequest, presenter: Presenter) -> HttpResponse:
    seats = max(USUAL_SEATS, _seats(request, presenter))
    context = {
        "presenter": presenter,
        "games": PRESENTERS.values(),
        "seats": seats,
        "tiers": Tier.objects.filter(game=presenter.game.key, seats=seats),
        "next_commitment": commitments.next_commitment(request.user.pk),
    }
    return render(request, "games/invite.html", context)


def _sit_down(request: HttpRequest, presenter: Presenter) -> HttpResponse:
    tables = f"{request.path}?seats={_seats(request, presenter)}"
    if not (request.user.is_authenticated or request.POST.get("mode") == Mode.PRACTICE):
        return redirect_to_login(tables)
    try:
        wanted = SitDownForm(request.POST).match_request(presenter.game)
        # Checked here too, so that no guest is made for a table that cannot be had.
        requests.check(wanted)
        player_id = request.user.pk if request.user.is_authenticated else guests.welcome(request)
        limits.NEW_MATCHES.spend(player_id)
        return redirect(entry.sit_down(player_id, wanted))
    except seating.AlreadyPlaying as refusal:
        messages.info(request, refusal.message)
        return redirect(refusal.match)
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect(tables)


def _seats(request: HttpRequest, presenter: Presenter) -> int:
    asked = request.POST.get("seats") or request.GET.get("seats")
    return next((count for count in presenter.game.seat_counts if str(count) == asked), USUAL_SEATS)


def _offer(tier: Tier, presenter: Presenter, balance: int | None) -> dict[str, Any]:
    return {
        "tier": tier,
        "prize": tier.stake * presenter.stakes_won(tier.seats),
        "missing": 0 if balance is None else tier.missing(balance),
    }


def _shortfall(request: HttpRequest, offers: list[dict[str, Any]]) -> str:
    """Why a player was sent back from a table, for as long as it is still true."""
    for offer in offers:
        if offer["missing"] and str(offer["tier"].stake) == request.GET.get("from"):
            reason = _(
                "You are %(missing)s short of the %(stake)s table. Win it back at a lower one."
            )
            return reason % {
                "missing": grouped(offer["missing"]),
                "stake": grouped(offer["tier"].stake),
            }
    return ""


def _in_play(request: HttpRequest) -> list[Any]:
    return list(entry.matches_in_play(request.user.pk)) if request.user.pk else []
