"""The coach's words. A game without an entry here simply has no hints or review."""

from games.web.coaches import dice, liars_dice

COACHES = {"dice": dice.COACH, "liars_dice": liars_dice.COACH}
