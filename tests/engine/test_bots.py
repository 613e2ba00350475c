from random import Random
from statistics import mean

import pytest

from games.engine.dice.game import DICE
from games.engine.dice.rules import Roll, Score, State
from games.engine.dice.scoring import Box
from games.engine.liars_dice.bids import Bid
from games.engine.liars_dice.game import LIARS_DICE
from games.engine.liars_dice.rules import Challenge, Round
from tests.engine.helpers import faces, play_out, seeded_dice


@pytest.mark.parametrize(
    ("dice", "move"),
    [
        ("23456", Score(Box.LARGE_STRAIGHT)),
        ("44444", Score(Box.FIVE_OF_A_KIND)),
        ("66166", Roll((0, 1, 3, 4))),
    ],
)
def test_the_dice_bot_makes_the_obvious_move(dice, move):
    view = DICE.view(State(cards=({},), dice=faces(dice), rolls_used=1), 0)
    assert DICE.bot_move(view, Random(0)) == move


def test_the_dice_bot_averages_a_respectable_score():
    def final_total(seed):
        *_, end = play_out(DICE, 1, seeded_dice(seed), lambda _, v: DICE.bot_move(v, Random(0)))
        return DICE.view(end, 0).totals[0]

    assert mean(map(final_total, range(40))) > 210


def liars_moves(hand, bids):
    view = LIARS_DICE.view(Round((faces(hand), faces("12345")), bids), 0)
    return [LIARS_DICE.bot_move(view, Random(seed)) for seed in range(200)]


def test_the_liars_bot_mostly_bids_what_it_holds_and_sometimes_bluffs():
    bluffs = [bid for bid in liars_moves("55566", ()) if bid.face not in (5, 6)]
    assert 5 < len(bluffs) < 50


def test_the_liars_bot_always_challenges_the_impossible():
    assert set(liars_moves("22334", (Bid(2, 2), Bid(6, 6)))) == {Challenge()}


def test_the_liars_bot_never_challenges_what_its_own_hand_proves():
    assert Challenge() not in liars_moves("66612", (Bid(2, 2), Bid(4, 6)))
