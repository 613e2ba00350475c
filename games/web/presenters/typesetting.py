"""Keeps a line of text in order, whatever names and figures are put into it."""

import unicodedata

FIRST_STRONG_ISOLATE, END_OF_ISOLATE = "\u2068", "\u2069"
NO_BREAK_SPACE = "\u00a0"
RIGHT_TO_LEFT = {"R", "AL", "AN"}
#: How much of a name a sentence has room for on a phone, in Latin letters.
NAME_WIDTH = 16


def isolated(name: str) -> str:
    """Fence off a name that runs from right to left, or it would pull its neighbours along."""
    if name.isascii() or RIGHT_TO_LEFT.isdisjoint(map(unicodedata.bidirectional, name)):
        return name
    return f"{FIRST_STRONG_ISOLATE}{name}{END_OF_ISOLATE}"


def shortened(name: str) -> str:
    """Cut a long name down, so that it does not push a sentence's numbers out of sight."""
    width = 0
    for at, character in enumerate(name):
        if unicodedata.category(character).startswith("M"):
            continue
        width += 2 if unicodedata.east_asian_width(character) in ("W", "F") else 1
        if width > NAME_WIDTH:
            return f"{name[:at]}…"
    return name


def with_dots_kept(text: object) -> str:
    """Tie each separating dot to the word before it, so that no line begins with one."""
    return str(text).replace(" · ", f"{NO_BREAK_SPACE}· ")
