"""Plays bots against each other, to measure them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from math import sqrt
from random import Random
from statistics import NormalDist, fmean, stdev
from typing import Any

from games.engine import roster
from games.engine.contract import AnyGame, Bot, Level
from games.engine.fair_dice import FairDice

ERRORS_IN_INTERVAL = NormalDist().inv_cdf(0.975)

#: Chooses a move from a view.
Mover = Callable[[Any], Any]


@dataclass(frozen=True)
class Estimate:
    """A mean and its 95% interval, by the normal approximation."""

    mean: float
    low: float
    high: float


def players_of(game: AnyGame) -> list[str]:
    return [*map(str, Level), *game.yardsticks]


def matches(
    game: AnyGame, players: Sequence[str], seed: int, knowledge: object = None
) -> Iterator[list[float]]:
    """Each player's result in match after match. The seats turn by one each time."""
    chance, seats = Random(seed), len(players)
    for number in count():
        seated = [players[(seat + number) % seats] for seat in range(seats)]
        movers = [_mover(game, player, knowledge, chance) for player in seated]
        dice = FairDice(secret=f"{seed}:{number}".encode(), mix="")
        results = game.results(play(game, movers, dice))
        yield [results[(player - number) % seats] for player in range(seats)]


def play(game: AnyGame, movers: Sequence[Mover], dice: FairDice) -> Any:
    """Play one match, with a mover for each seat, and return its last state."""
    state = game.start(len(movers), dice)
    while (seat := game.turn(state)) is not None:
        state = game.apply(state, movers[seat](game.view(state, seat)), dice)
    return state


def estimate(results: Sequence[float]) -> Estimate:
    mean, margin = fmean(results), ERRORS_IN_INTERVAL * stdev(results) / sqrt(len(results))
    return Estimate(mean, mean - margin, mean + margin)


def _mover(game: AnyGame, player: str, knowledge: object, chance: Random) -> Mover:
    """Return what chooses this player's moves. A bot draws a new character, as in the hall."""
    if player in game.yardsticks:
        return game.yardsticks[player]
    (name,) = roster.draw(1, chance)
    bot = Bot(Level(player), roster.leaning_of(name), knowledge)
    return lambda view: game.bot_move(view, bot, chance)
