"""What this app holds about a player. See `accounts.holdings`."""

from allauth.account.models import EmailAddress

from accounts.holdings import Holding, delete, fields
from accounts.models import FormerName, Token

HOLDINGS = [
    Holding(
        EmailAddress,
        path="user",
        download={"email_addresses": fields("email", "verified")},
        on_deletion=delete,
    ),
    Holding(
        Token,
        download={"tokens": lambda tokens, player: list(tokens.values("label", "created_at"))},
        on_deletion=delete,
    ),
    Holding(
        FormerName, download={"former_names": fields("name", "changed_at")}, on_deletion=delete
    ),
]
