from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from accounts.views import PlayerRequest
from progress.achievements import earning


@never_cache
@login_required
def achievements_page(request: PlayerRequest) -> HttpResponse:
    """Show what the player has earned, and then the rest, the nearest first.

    Nearness counts in tenths, so that one match of two thousand does not go before a first win.
    """
    everything = earning.of(request.user.pk)
    ahead = [each for each in everything if not each.earned_at]
    context = {
        "earned": [each for each in everything if each.earned_at],
        "ahead": sorted(ahead, key=lambda each: -(10 * each.count // each.achievement.needed)),
        "total": len(everything),
    }
    return render(request, "progress/achievements.html", context)
