from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from accounts.views import PlayerRequest
from progress.achievements import earning


@never_cache
@login_required
def achievements_page(request: PlayerRequest) -> HttpResponse:
    """Show what the player has earned, and then the rest, the nearest first."""
    everything = earning.of(request.user.pk)
    ahead = [each for each in everything if not each.earned_at]
    context = {
        "earned": [each for each in everything if each.earned_at],
        "ahead": sorted(ahead, key=lambda each: -each.count / each.achievement.needed),
        "total": len(everything),
    }
    return render(request, "progress/achievements.html", context)
