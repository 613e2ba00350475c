from games.engine import roster
from games.engine.roster import CHARACTERS, Leaning


def test_two_dozen_characters_each_have_a_face_of_their_own():
    faces = {(each.colour, each.eyes, each.mouth) for each in CHARACTERS.values()}
    assert len(faces) == len(CHARACTERS) >= 24
    assert [set(part) for part in zip(*faces, strict=True)] == [set(range(n)) for n in (8, 4, 4)]


def test_every_leaning_is_on_the_roster():
    assert set(map(roster.leaning_of, roster.NAMES)) == set(Leaning)


def test_a_bot_that_has_left_the_roster_can_finish_its_match():
    assert roster.leaning_of("Retired") is Leaning.STEADY
