"""Every game that the hall offers."""

from games.engine.contract import AnyGame
from games.engine.dice.game import DICE
from games.engine.liars_dice.game import LIARS_DICE

GAMES: dict[str, AnyGame] = {DICE.key: DICE, LIARS_DICE.key: LIARS_DICE}
