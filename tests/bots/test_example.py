"""The example bot's three players, at the engine's own tables."""

import runpy
from pathlib import Path
from random import Random
from statistics import fmean

import pytest

from games.engine import arena
from games.engine.catalog import GAMES
from games.engine.commands import read_command
from games.engine.fair_dice import FairDice

PLAYERS = runpy.run_path(str(Path(__file__).parents[2] / "examples" / "bot.py"))["PLAYERS"]


def results(key, seats, matches):
    """What the example gets in seat 0, against random moves. An illegal move of its own raises."""
    game, chance = GAMES[key], Random(0)

    def example(view):
        return read_command(game, PLAYERS[key](game.record_view(view))).move

    movers = [example] + [lambda view: chance.choice(game.legal_moves(view))] * (seats - 1)
    throws = (FairDice(secret=f"{number}".encode(), mix="") for number in range(matches))
    return [game.results(arena.play(game, movers, dice))[0] for dice in throws]


@pytest.mark.parametrize(
    ("dice", "rolls_left", "options", "move"),
    [
        ([], 3, {}, {"hold": []}),
        ([6, 1, 6, 2, 6], 2, {"sixes": 18, "ones": 1}, {"hold": [0, 2, 4]}),
        ([2, 3, 4, 5, 5], 1, {"large_straight": 0, "ones": 0}, {"hold": [0, 1, 2, 3]}),
        ([1, 2, 3, 4, 5], 2, {"large_straight": 40, "chance": 15}, {"category": "large_straight"}),
        ([2, 3, 3, 5, 6], 0, {"ones": 0, "sixes": 6}, {"category": "ones"}),
    ],
)
def test_it_makes_the_plain_choices_of_dice(dice, rolls_left, options, move):
    chosen = PLAYERS["dice"]({"dice": dice, "rolls_left": rolls_left, "options": options})
    assert move.items() <= chosen.items()


@pytest.mark.parametrize(("key", "seats"), [("liars_dice", 2), ("dudo", 2), ("dudo", 4)])
def test_it_bids_legally_and_beats_random_moves(key, seats):
    assert fmean(results(key, seats, matches=30)) > 0.6
