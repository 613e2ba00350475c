"""Which way of playing Dice each level has."""

from random import Random

from games.engine.contract import Bot, Level
from games.engine.dice import beginner, last_turn, rule_of_thumb
from games.engine.dice.rules import Move, Roll
from games.engine.dice.solver import Solution
from games.engine.dice.view import View


def choose(view: View, bot: Bot, chance: Random) -> Move:
    if not view.dice:
        return Roll()
    if bot.level is Level.EASY:
        return beginner.choose(view, bot.leaning)
    if bot.level is Level.EXPERT:
        if len(view.cards) == 2 and len(view.options) == 1:
            rival = view.cards[0 if view.turn else 1]
            return last_turn.advise(view.card, rival, view.dice, view.rolls_left)[0].move
        if isinstance(bot.knowledge, Solution):
            return bot.knowledge.advise(view.card, view.dice, view.rolls_left)[0].move
    return rule_of_thumb.choose(view, bot.leaning)
