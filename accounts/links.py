"""Whole addresses, for what leaves the page: invitations, QR codes, share texts and mail."""

from django.conf import settings
from django.http import HttpRequest


def public_url(request: HttpRequest, path: str) -> str:
    """Return the address at which other people reach a path of the hall.

    The request's own address is the last resort: a host's 127.0.0.1 is of no use to a friend.
    """
    if settings.PUBLIC_URL:
        return f"{settings.PUBLIC_URL}{path}"
    return request.build_absolute_uri(path)
