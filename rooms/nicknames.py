"""What a guest may be called in a room."""

from collections.abc import Iterable
from itertools import count

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts import names
from accounts.models import NameRule
from accounts.refusals import Code, Refusal
from rooms.models import LONGEST_NICKNAME, Member


def clean(typed: str) -> str:
    """Return the nickname as it is stored. Unlike an account's name, it may have spaces."""
    nickname = " ".join(names.tidy(typed).split())
    if not nickname:
        raise Refusal(Code.MALFORMED, _("Type a name for the others to know you by."))
    if len(nickname) > LONGEST_NICKNAME:
        message = _("A nickname may have %(most)d characters.")
        raise Refusal(Code.MALFORMED, message % {"most": LONGEST_NICKNAME})
    try:
        names.validate(_joined(nickname))
        NameRule.objects.require_allowed(nickname)
    except ValidationError as error:
        raise Refusal(Code.MALFORMED, error.messages[0]) from None
    return nickname


def require_free(nickname: str, members: Iterable[Member]) -> None:
    if _is_among(nickname, members):
        message = _("Somebody in this room has that name, or one that looks like it.")
        raise Refusal(Code.MALFORMED, message)


def give_way_to(account_name: str, members: list[Member]) -> None:
    """Put a number after any nickname that would pass for this account, which keeps its name."""
    for guest in members:
        if guest.nickname and _is_among(account_name, [guest]):
            numbered = (f"{guest.nickname[: LONGEST_NICKNAME - 3].strip()} {n}" for n in count(2))
            guest.nickname = next(each for each in numbered if not _is_among(each, members))
            guest.save(update_fields=["nickname"])


def _is_among(name: str, members: Iterable[Member]) -> bool:
    ours, theirs = _joined(name), (_joined(member.name) for member in members)
    return any(names.looks_like(ours, each) or names.looks_like(each, ours) for each in theirs)


def _joined(name: str) -> str:
    return name.replace(" ", "")
