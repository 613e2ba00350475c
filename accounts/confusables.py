"""Reduces text to its skeleton, which is equal for texts that look alike (UTS 39, section 4)."""

import unicodedata
from functools import cache

from confusable_homoglyphs.confusables import confusables_data

#: Unicode's file puts these around right-to-left letters, and the library keeps them.
DIRECTION_MARK = "\u200e"


def skeleton(text: str) -> str:
    """Return the text with each character replaced by the one that stands for its look."""
    prototypes = _prototypes()
    parts = (prototypes.get(part, part) for part in unicodedata.normalize("NFD", text))
    return unicodedata.normalize("NFD", "".join(parts))


@cache
def _prototypes() -> dict[str, str]:
    """Map each confusable character to its prototype.

    The library lists every pair in both directions. Unicode gives a character one prototype, so
    of a pair the prototype is the longer text, or else the one with more partners.
    """
    partners: dict[str, set[str]] = {}
    for text, alikes in confusables_data.items():
        found = partners.setdefault(text.strip(DIRECTION_MARK), set())
        found.update(alike["c"].strip(DIRECTION_MARK) for alike in alikes)
    return {
        text: min(text, *alikes, key=lambda each: (-len(each), -len(partners[each]), each))
        for text, alikes in partners.items()
        if len(text) == 1
    }
