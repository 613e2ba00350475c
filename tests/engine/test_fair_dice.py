from collections import Counter

from games.engine import fair_dice
from tests.engine.helpers import seeded_dice, worked_examples


@worked_examples("fair_dice")
def test_the_formula_gives_the_published_vectors(case):
    secret = bytes.fromhex(case["secret"])
    die = fair_dice.FairDice(secret, fair_dice.mix(case["seeds"]))
    assert fair_dice.commitment(secret) == case["commitment"]
    assert [die(case["seat"], case["turn"], case["roll"], at) for at in range(5)] == case["dice"]


def test_the_faces_come_up_evenly():
    die = seeded_dice(1)
    counts = Counter(die(0, turn, 0, 0) for turn in range(12_000))
    chi_squared = sum((counts[face] - 2000) ** 2 / 2000 for face in range(1, 7))
    assert chi_squared < 20.5  # p = 0.001 at five degrees of freedom


def test_the_secret_stays_out_of_logs():
    assert "hush" not in repr(fair_dice.FairDice(b"hush", ""))
