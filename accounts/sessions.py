"""The session engine, and whose session a key is when asked away from any request."""

from django.contrib import auth
from django.contrib.sessions.backends import db
from django.http import HttpRequest


class SessionStore(db.SessionStore):
    def __init__(self, session_key: str | None = None) -> None:
        # A cookie can spell a NUL, over which PostgreSQL would fail the whole request.
        super().__init__(session_key if session_key and session_key.isalnum() else None)


def player_id_of(session_key: str | None) -> int | None:
    """None once the session has ended, or its player's password or standing has changed."""
    request = HttpRequest()
    request.session = SessionStore(session_key)
    return auth.get_user(request).pk
