import json
import re
import shlex
from io import StringIO
from itertools import islice

import pytest
from django.core.management import CommandError, call_command

from games.engine import arena
from games.engine.dice.game import CLASSIC_DICE
from games.engine.liars_dice.game import LIARS_DICE
from tests.solved import solution_of


def run(line):
    printed = StringIO()
    call_command(*shlex.split(line), stdout=printed)
    return printed.getvalue()


@pytest.mark.parametrize("rules", ["hall", "classic"])
def test_the_coach_plays_solo_dice_as_the_expert_does(solution, rules):
    line = f"arena --game dice --rules {rules} --matches 3 --json --players"
    assert run(f"{line} coach") == run(f"{line} expert").replace("expert", "coach")


def test_the_arena_prints_each_players_mean_within_its_interval(solution):
    easy, expert = json.loads(run("arena --game dice --players easy,expert --matches 20 --json"))
    assert list(easy) == ["player", "mean", "low", "high"]
    assert (easy["player"], expert["player"]) == ("easy", "expert")
    assert easy["low"] < easy["mean"] < easy["high"] < expert["mean"]


def test_the_arena_plays_by_the_rules_that_it_is_given_with_their_solution():
    solved = solution_of(CLASSIC_DICE)
    (row,) = json.loads(
        run("arena --game dice --rules Classic --players expert --matches 20 --json")
    )
    played = arena.matches(CLASSIC_DICE, ["expert"], 0, solved)
    assert row["mean"] == arena.estimate([total for (total,) in islice(played, 20)]).mean


def test_the_seed_decides_the_result():
    line = "arena --game liars_dice --players easy,normal,odds --matches 40 --seed"
    assert run(f"{line} 1") == run(f"{line} 1") != run(f"{line} 2")


def test_options_may_be_typed_as_people_type_them():
    plain = run("arena --game liars_dice --players easy,odds --matches 10 --seed 1000")
    loose = """arena --game "Liar's Dice" --players Easy, ODDS --matches " 10" --seed 1,000"""
    assert run(loose) == plain


def test_seats_rotate_and_results_follow_the_player(monkeypatch):
    def reckless(view):
        openings.append(len(view.bids))
        return view.raises[-1]

    openings = []
    monkeypatch.setitem(LIARS_DICE.yardsticks, "reckless", reckless)
    results = list(islice(arena.matches(LIARS_DICE, ["reckless", "odds", "odds"], 0), 3))
    assert openings == [0, 2, 1]
    assert results == [[-1, 1, 0]] * 3


def test_the_interval_is_1_96_standard_errors_either_way():
    estimate = arena.estimate([1, 5] * 50)
    assert (estimate.low, estimate.high) == pytest.approx((2.606, 3.394), abs=1e-3)


def test_a_trained_policy_can_be_measured(tmp_path):
    def gap(steps):
        run(f"train_liars_bot {tmp_path}/one.npz --dice 1 --steps {steps}")
        printed = run(f"measure_liars_bot {tmp_path}/one.npz")
        return sum(map(float, re.findall(r"[+-]\d\.\d+", printed)))

    assert gap(100) < 0.05 < gap(1)


def test_a_policy_for_three_is_measured_at_three_seats(tmp_path):
    run(f"train_liars_bot {tmp_path}/three.npz --seats 3 --steps 2")
    assert "opens wins +0.8" in run(f"measure_liars_bot {tmp_path}/three.npz")
    with pytest.raises(CommandError, match="is for 3 seats, not 4"):
        run(f"measure_liars_bot {tmp_path}/three.npz --seats 4")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("arena --players easy", "--game is missing"),
        ("arena --game chess --players easy", "'chess'. Choose from: dice, liars_dice"),
        (
            "arena --game dice --players easy,odds",
            "'odds'. Choose from: easy, normal, expert, coach.",
        ),
        ("arena --game liars_dice --players easy", "2 to 8 players, not 1"),
        ("arena --game dice --players easy --matches 0", "--matches needs a whole number from 2"),
        ("arena --game dice --rules bar --players easy", "'bar'. Choose from: hall, classic."),
        ("arena --game dice --players easy --seed x", "--seed needs a whole number"),
        ("train_liars_bot {folder}/a --level easy", "'easy'. Choose from: normal, expert"),
        ("train_liars_bot {folder}/a --dice 6", "--dice needs a whole number from 1 to 5"),
        ("train_liars_bot {folder}/a --seats 3 --level normal", "only the expert is trained"),
        ("measure_liars_bot --seats 5", "--seats needs a whole number from 2 to 4"),
        ("train_liars_bot {folder}/missing/a", "Cannot write"),
        ("measure_liars_bot {folder}/missing", "Cannot read"),
        (f"measure_liars_bot {shlex.quote(__file__)}", "not from train_liars_bot"),
    ],
)
def test_bad_input_gets_one_line_that_names_the_cause(tmp_path, line, cause):
    with pytest.raises(CommandError, match=re.escape(cause)) as refusal:
        run(line.format(folder=tmp_path))
    assert "\n" not in str(refusal.value)
