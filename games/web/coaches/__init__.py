"""The coach's words, for each game that it knows."""

from games.web.coaches import dice, fallback, liars_dice
from games.web.coaches.contract import Coach

COACHES = {"dice": dice.COACH, "liars_dice": liars_dice.COACH}


def coach_of(game: str) -> Coach:
    return COACHES.get(game, fallback.COACH)
