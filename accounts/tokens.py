"""API tokens. Only a hash is stored; a token is random enough that a fast one will do."""

import hashlib
import secrets

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Player, Token
from accounts.refusals import Code, Refusal

PREFIX = "dh_"
MOST_TOKENS = 20


@transaction.atomic
def issue(player_id: int, label: str) -> str:
    """The token itself, which cannot be had again."""
    player = Player.objects.locked(player_id)
    if player.is_guest:
        raise Refusal(Code.FORBIDDEN, _("A guest can only practise. Sign up for the rest."))
    if player.tokens.count() >= MOST_TOKENS:
        message = _("An account can have %(most)d tokens. Revoke one first.")
        raise Refusal(Code.LIMIT_REACHED, message % {"most": MOST_TOKENS})
    token = PREFIX + secrets.token_urlsafe(32)
    Token.objects.create(player_id=player_id, label=label, digest=_digest(token))
    return token


def owner(authorization: str) -> Player | None:
    """The player whom an Authorization header speaks for, unless they are suspended or deleted."""
    scheme, _space, token = authorization.strip().partition(" ")
    if scheme.lower() != "bearer":
        return None
    player = Player.objects.filter(tokens__digest=_digest(token.strip())).first()
    return player if player and player.can_play else None


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
