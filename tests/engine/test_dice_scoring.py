import re
from itertools import product

import pytest

from games.engine.dice import scoring
from games.engine.dice.scoring import Box
from tests.engine.helpers import worked_examples


@worked_examples("dice_scoring")
def test_worked_examples(case):
    assert scoring.options(tuple(case["dice"]), case["card"])[case["box"]] == case["points"]


def score_by_pattern(dice, joker):
    """A second scorer that shares nothing with the engine's: it matches sorted digits."""
    text = "".join(sorted(map(str, dice)))
    distinct = "".join(sorted(set(text)))
    five = re.fullmatch(r"(.)\1{4}", text)
    house = re.fullmatch(r"(.)\1\1(.)\2|(.)\3(.)\4\4", text) and not five
    wild = five and joker
    names = ["ones", "twos", "threes", "fours", "fives", "sixes"]
    return {
        **{name: sum(d for d in dice if d == names.index(name) + 1) for name in names},
        "three_of_a_kind": sum(dice) if re.search(r"(.)\1\1", text) else 0,
        "four_of_a_kind": sum(dice) if re.search(r"(.)\1\1\1", text) else 0,
        "full_house": 25 if house or wild else 0,
        "small_straight": 30 if re.search("1234|2345|3456", distinct) or wild else 0,
        "large_straight": 40 if text in ("12345", "23456") or wild else 0,
        "five_of_a_kind": 50 if five else 0,
        "chance": sum(dice),
    }


@pytest.mark.parametrize("card", [{}, {"five_of_a_kind": 0}, {"five_of_a_kind": 50}])
def test_all_7776_rolls_agree_with_an_independent_scorer(card):
    rolls = list(product(range(1, 7), repeat=5))
    assert len(rolls) == 7776
    for dice in rolls:
        expected = score_by_pattern(dice, joker=bool(card))
        assert scoring.options(dice, card) == {b: p for b, p in expected.items() if b not in card}


@pytest.mark.parametrize(("fours", "total"), [(7, 82), (8, 118)])
def test_the_bonus_comes_as_soon_as_the_upper_boxes_reach_63(fours, total):
    card = {Box.SIXES: 30, Box.FIVES: 25, Box.FOURS: fours, Box.CHANCE: 20}
    assert scoring.total(card) == total
