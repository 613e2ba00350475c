"""What this app holds about a player. See `accounts.holdings`."""

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator

from accounts.holdings import Holding, Rows, delete, fields, move
from accounts.models import AddressUse, Admission, FormerName, Player, Token


def hand_over_addresses(uses: Rows, heir: Player) -> None:
    known = AddressUse.objects.filter(player=heir).values("digest")
    move(uses.exclude(digest__in=known), heir)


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
    Holding(
        Authenticator,
        path="user",
        download={"second_factors": fields("type", "created_at", "last_used_at")},
        on_deletion=delete,
    ),
    Holding(Admission, download={"invitations_used": fields("admitted_at")}, on_deletion=delete),
    Holding(
        AddressUse,
        download={"address_hashes": fields("digest", "seen_at")},
        on_deletion=delete,
        on_hand_over=hand_over_addresses,
    ),
]
