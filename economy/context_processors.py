from typing import Any

from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from economy import wallets


def purse(request: HttpRequest) -> dict[str, Any]:
    """For the header. Lazy, so that a page without one costs no query."""
    return {"purse": SimpleLazyObject(lambda: wallets.purse(request.user.pk or 0))}
