"""Visitors who practise without an account. A guest is a Player that only one session can be."""

import secrets

from django.contrib import auth
from django.dispatch import Signal
from django.http import HttpRequest
from django.utils import timezone

from accounts import limits, names
from accounts.models import Player

#: Sent with `guest_id` and `player_id` when a guest signs up or logs in.
identified = Signal()


def guest_id(request: HttpRequest) -> int | None:
    return None if request.user.is_authenticated else request.user.pk


def welcome(request: HttpRequest) -> int:
    """Make the visitor a guest, or renew the stay of one. Returns the guest's id."""
    forwarded_for = request.headers.get("X-Forwarded-For", "")
    limits.GUEST_MATCHES.spend(limits.client_address(request.META["REMOTE_ADDR"], forwarded_for))
    if returning := guest_id(request):
        Player.objects.filter(pk=returning).update(last_login=timezone.now())
        request.session.modified = True
        return returning
    guest = Player.objects.create_user(names.GUEST_PREFIX + secrets.token_hex(6), is_guest=True)
    auth.login(request, guest)
    return guest.pk
