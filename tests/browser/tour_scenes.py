"""Runs beside the server, and sets the Tour's scenes."""

from progress.tour import series
from progress.tour.stages import BY_NUMBER
from tests.browser.stage import player, session
from tests.progress.touring import advised, begin, decide, play_out, skip_to


def _at(number):
    person = player()
    skip_to(person, number)
    return person


def _won(number):
    """Play well until the stage is won, and return the last match with its player's session."""
    person = _at(number)
    while not (latest := series.latest(person.pk, BY_NUMBER[number])) or not latest.is_won:
        match = play_out(begin(person, number), advised)
    return {"session": session(person), "match": match}


def endings():
    loser = _at(20)
    return {
        "Dice": _won(1),
        "a series": _won(2),
        "a loss": {"session": session(loser), "match": decide(begin(loser, 20), "lost")},
    }
