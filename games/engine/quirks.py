"""Bends a bot's move to its character's quirk."""

from random import Random
from typing import Any

from games.engine.contract import AnyGame, Bot


def bot_move(game: AnyGame, view: Any, bot: Bot, chance: Random) -> Any:
    """Return the bot's move. With no quirk, or one from another game, it is that of its level."""

    def usual(seen: Any) -> Any:
        return game.bot_move(seen, bot, chance)

    if bot.quirk and game.quirky_move:
        return game.quirky_move(view, bot.quirk, usual)
    return usual(view)
