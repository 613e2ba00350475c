from functools import cache
from random import Random

import pytest

from games.engine import arena, quirks
from games.engine.bidding import quirks as bidding
from games.engine.bidding.moves import Bid, Challenge
from games.engine.contract import Bot, Level
from games.engine.dice import quirks as dice
from games.engine.dice.game import CLASSIC_DICE
from games.engine.dice.rules import Roll
from games.engine.dudo.game import DUDO
from games.engine.fair_dice import FairDice
from games.engine.liars_dice.game import BAR_LIARS_DICE, LIARS_DICE
from games.engine.roster import QUIRKS, Quirk


@cache
def positions(game, seats, matches):
    views, chance = [], Random(0)

    def mover(view):
        views.append(view)
        return game.bot_move(view, Bot(Level.NORMAL), chance)

    for number in range(matches):
        arena.play(game, [mover] * seats, FairDice(bytes([number]), mix=""))
    return views


def moves(game, views, quirk):
    bot = Bot(Level.NORMAL, quirk=quirk)
    return [quirks.bot_move(game, view, bot, Random(seed)) for seed, view in enumerate(views)]


@cache
def plain_moves(game, *size):
    return moves(game, positions(game, *size), None)


def test_each_quirk_has_one_character_and_one_effect():
    assert sorted(QUIRKS.values(), key=str) == sorted(Quirk, key=str)
    assert sorted([*bidding.BIASES, *dice.BIASES], key=str) == sorted(Quirk, key=str)


@pytest.mark.parametrize("quirk", Quirk, ids=str)
def test_a_quirk_changes_the_play_of_its_own_games_and_is_always_legal(quirk):
    changed = set()
    for game, *size in [(CLASSIC_DICE, 1, 4), (DUDO, 3, 2), (BAR_LIARS_DICE, 2, 30)]:
        views = positions(game, *size)
        made = moves(game, views, quirk)
        assert all(move in game.legal_moves(view) for view, move in zip(views, made, strict=True))
        if made != plain_moves(game, *size):
            changed.add(game.key == "dice")
    assert changed == {quirk in dice.BIASES}


def held(view, face):
    return view.auction.counting(Bid(1, face)).worth(view.hand)


def bids_its(extreme):
    return lambda view, move: (
        not isinstance(move, Bid)
        or held(view, move.face) == extreme(held(view, face) for face in range(2, 7))
    )


@pytest.mark.parametrize(
    ("quirk", "holds"),
    [
        (Quirk.HONEST, bids_its(max)),
        (Quirk.CONTRARY, bids_its(min)),
        (Quirk.BIDS_SIXES, lambda view, move: move == Challenge() or move.face == 6),
        (
            Quirk.ECHO,
            lambda view, move: (
                move == Challenge() or not view.bids or move.face == view.bids[-1].face
            ),
        ),
        (Quirk.POLITE, lambda view, move: len(view.bids) != 1 or move != Challenge()),
    ],
)
def test_a_bidding_quirk_can_be_relied_on(quirk, holds):
    views = positions(LIARS_DICE, 2, 40)
    assert all(map(holds, views, moves(LIARS_DICE, views, quirk)))
    assert not all(map(holds, views, moves(LIARS_DICE, views, None)))


def test_a_hasty_bot_never_takes_the_third_roll():
    views = [view for view in positions(CLASSIC_DICE, 1, 4) if view.rolls_left == 1]
    rolls = [
        any(isinstance(move, Roll) for move in moves(CLASSIC_DICE, views, quirk))
        for quirk in (None, Quirk.HASTY)
    ]
    assert rolls == [True, False]
