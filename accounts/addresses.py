"""Remembers where players connect from, so that staff can see which accounts may be one person.

An address is stored only as a hash, which is keyed with the hall's secret key: there are so few
addresses that a plain hash would give each one away.
"""

from contextlib import suppress
from datetime import timedelta
from ipaddress import IPv6Address, IPv6Network, ip_address

from django.contrib import auth
from django.db import IntegrityError
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts import limits
from accounts.models import AddressUse

KEPT_FOR = timedelta(days=30)
#: The session's key for what was noted last, so that most requests write nothing.
NOTED = "address_noted"


def note(request: HttpRequest) -> None:
    """Note the address of a login or a guest: once a day, and whenever it changes."""
    player_id, network = request.session.get(auth.SESSION_KEY), _network(limits.address_of(request))
    if not (player_id and network):
        return
    mark = _digest(f"{network} {player_id} {timezone.now().date()}")
    if request.session.get(NOTED) == mark:
        return
    # A guest may have signed up in another tab, and be gone.
    with suppress(IntegrityError):
        AddressUse.objects.bulk_create(
            [AddressUse(player_id=player_id, digest=_digest(network))],
            update_conflicts=True,
            unique_fields=["player", "digest"],
            update_fields=["seen_at"],
        )
    request.session[NOTED] = mark


def shared_with(player_id: int) -> QuerySet[AddressUse]:
    """Return other players' uses of the addresses that this one has lately been at."""
    recent = AddressUse.objects.filter(seen_at__gt=timezone.now() - KEPT_FOR)
    theirs = recent.filter(player=player_id).values("digest")
    return recent.filter(digest__in=theirs).exclude(player=player_id)


def forget_old() -> None:
    AddressUse.objects.filter(seen_at__lte=timezone.now() - KEPT_FOR).delete()


def _network(text: str) -> str:
    """Return what stands for one household. Under IPv6 that is a /64, in which devices roam."""
    try:
        address = ip_address(text)
    except ValueError:
        return ""
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return str(address)


def _digest(text: str) -> str:
    return salted_hmac("accounts.addresses", text, algorithm="sha256").hexdigest()[:32]
