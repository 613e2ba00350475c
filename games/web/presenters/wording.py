"""Django's `gettext`, for words that are looked up many times for each frame."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache

from django.utils import translation

_translate: ContextVar[Callable[[str], str]] = ContextVar("translate", default=translation.gettext)


def gettext(message: str) -> str:
    return _translate.get()(message)


@contextmanager
def remembered_in(language: str) -> Iterator[None]:
    """Look each message up only once. `language` must be the active one throughout."""
    token = _translate.set(_known(language))
    try:
        yield
    finally:
        _translate.reset(token)


@cache
def _known(language: str) -> Callable[[str], str]:
    return cache(translation.gettext)
