"""API tokens. Only a hash is stored; a token is random enough that a fast one will do."""

import hashlib
import secrets
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import Player, Token
from accounts.refusals import Code, Refusal
from accounts.sql.reads import composed

PREFIX = "dh_"
MOST_TOKENS = 20


@transaction.atomic
def issue(player_id: int, label: str, form_key: UUID | None = None) -> str:
    """Make a token and return it. It cannot be had again, and one form makes only one."""
    player = Player.objects.locked(player_id)
    if player.is_guest:
        raise Refusal(Code.FORBIDDEN, _("A guest can only practise. Sign up for the rest."))
    if form_key and player.tokens.filter(form_key=form_key).exists():
        message = _("That token is already made. If you did not copy it, revoke it and start anew.")
        raise Refusal(Code.STALE_VERSION, message)
    if player.tokens.count() >= MOST_TOKENS:
        message = _("An account can have %(most)d tokens. Revoke one first.")
        raise Refusal(Code.LIMIT_REACHED, message % {"most": MOST_TOKENS})
    token = PREFIX + secrets.token_urlsafe(32)
    Token.objects.create(player=player, label=label, digest=_digest(token), form_key=form_key)
    return token


def owner(authorization: str) -> Player | None:
    """Return the player whom an Authorization header speaks for, unless they may not play."""
    scheme, _space, token = authorization.strip().partition(" ")
    if scheme.lower() != "bearer":
        return None
    return next((player for player in _holders(_digest(token.strip())) if player.can_play), None)


@composed
def _holders(digest: str) -> QuerySet[Player]:
    return Player.objects.filter(tokens__digest=digest)


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
