"""Bends a bot's move to its character's quirk."""

from random import Random
from typing import Any

from games.engine.bidding import quirks as bidding
from games.engine.bidding.view import BiddingView
from games.engine.contract import AnyGame, Bot
from games.engine.dice import quirks as dice
from games.engine.dice.view import View as DiceView


def bot_move(game: AnyGame, view: Any, bot: Bot, chance: Random) -> Any:
    """Return the bot's move. With no quirk, or one from another game, it is that of its level."""

    def usual(seen: Any) -> Any:
        return game.bot_move(seen, bot, chance)

    if bot.quirk in bidding.BIASES and isinstance(view, BiddingView):
        return bidding.BIASES[bot.quirk](view, usual(view))
    if bot.quirk in dice.BIASES and isinstance(view, DiceView) and view.dice:
        return dice.BIASES[bot.quirk](view, usual)
    return usual(view)
