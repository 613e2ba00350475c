"""Whose session a key is, asked away from any request."""

from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest


def player_id_of(session_key: str | None) -> int | None:
    """None once the session has ended, or its player's password or standing has changed."""
    request = HttpRequest()
    request.session = SessionStore(session_key)
    return auth.get_user(request).pk
