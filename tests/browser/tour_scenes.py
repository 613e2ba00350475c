"""Runs beside the server, and sets the Tour's scenes."""

from tests.browser.stage import player, session
from tests.progress.touring import begin, decide, skip_to, win


def _at(number):
    person = player()
    skip_to(person, number)
    return person


def _won(number):
    """Return the last match of a won stage, with its player's session."""
    person = _at(number)
    return {"session": session(person), "match": win(person, number).seats[-1].match}


def endings():
    loser = _at(20)
    return {
        "Dice": _won(1),
        "a series": _won(2),
        "a loss": {"session": session(loser), "match": decide(begin(loser, 20), "lost")},
    }
