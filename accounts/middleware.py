from django.contrib import auth
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from accounts.models import Player
from accounts.refusals import Refusal
from accounts.views import suspension_page


class ExplainSuspension(MiddlewareMixin):
    """A session that a suspension has cut off is told why, once, and is then ended."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        player_id = request.session.get(auth.SESSION_KEY)
        if player_id is None or request.user.pk:
            return None
        player = Player.objects.filter(pk=player_id).first()
        request.session.flush()
        return suspension_page(request, player) if player and player.is_suspended else None


class ExplainRefusal(MiddlewareMixin):
    """A refusal that a view has no better place for becomes a page of its own."""

    # This is the innermost middleware, so Django then runs them all in one hop to a thread.
    async_capable = False

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, Refusal):
            return None
        return render(request, "refusal.html", {"refusal": error}, status=error.http_status)
