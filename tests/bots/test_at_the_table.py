import pytest

from games import solution as stored_solution
from games.models import Match
from tests.helpers import rig, ring, sit


def answer_to(player, dice, level, name="Marlow"):
    match = sit(player, "dice", "practice")
    Match.objects.filter(pk=match.pk).update(bot_level=level)
    match.seats.filter(number=1).update(bot_name=name)
    rig(match, turn=1, dice=dice, rolls_used=1)
    ring(match)
    record = match.moves.get().record
    return record.get("category") or tuple(record["hold"])


@pytest.mark.parametrize(("level", "answer"), [("easy", "full_house"), ("expert", (0, 1, 2))])
def test_a_bot_plays_at_its_matchs_level(ada, level, answer):
    assert answer_to(ada, (5, 5, 5, 2, 2), level) == answer


@pytest.mark.parametrize(("name", "answer"), [("Brisket", "three_of_a_kind"), ("Juno", (0, 1, 2))])
def test_a_bot_plays_in_character(ada, name, answer):
    assert answer_to(ada, (6, 6, 6, 5, 3), "easy", name) == answer


def test_an_expert_uses_the_solution_and_moves_without_it(ada, monkeypatch):
    dice = (5, 5, 5, 2, 2)
    solved = answer_to(ada, dice, "expert")
    monkeypatch.setattr(stored_solution, "ready", lambda game: None)
    assert answer_to(ada, dice, "expert") == answer_to(ada, dice, "normal") != solved
