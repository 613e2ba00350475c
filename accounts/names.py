"""What makes a name acceptable, and when two names are the same."""

import re
import unicodedata

from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils import translation
from django.utils.translation import gettext as _

LONGEST = 30
#: How the stored names of guests and deleted players begin. Nobody can sign up with a tilde.
GUEST_PREFIX, DELETED_PREFIX = "guest~", "deleted~"
# Unicode files these under letters and marks, but they draw nothing.
INVISIBLE = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]"
)


def shown(username: str) -> str:
    """Return what a page calls the player, in the active language."""
    if username.startswith(GUEST_PREFIX):
        return _("Guest")
    return _("Deleted player") if username.startswith(DELETED_PREFIX) else username


def tidy(name: str) -> str:
    return unicodedata.normalize("NFKC", name).strip()


def key(name: str) -> str:
    """Equal for names that differ only in case. SQLite's own folding stops at ASCII."""
    return tidy(tidy(name).casefold())


def validate(name: str) -> None:
    if not name[:1].isalnum() or INVISIBLE.search(name) or not all(map(_is_allowed, name)):
        raise ValidationError(
            _("Use letters, digits and . _ - only, and start with a letter or a digit."),
            code="invalid",
        )


def is_reserved(name: str) -> bool:
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            if key(name) in (key(_(reserved)) for reserved in settings.RESERVED_NAMES):
                return True
    return False


def _is_allowed(character: str) -> bool:
    return character in "._-" or unicodedata.category(character)[0] in "LMN"
