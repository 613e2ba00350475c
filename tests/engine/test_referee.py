from random import Random

import pytest

from games.engine import items, referee, storage
from games.engine.commands import Item, Leave, Play, Resume, UseItem, Void
from games.engine.contract import Bot, Level
from games.engine.dice.game import DICE
from games.engine.dice.rules import Roll, Score
from games.engine.dice.scoring import Box
from games.engine.errors import Illegal, LimitReached, NotYourTurn
from games.engine.liars_dice.game import LIARS_DICE
from games.engine.modes import Mode
from games.engine.table import Ending, Pace, Table
from tests.engine.helpers import showing

DICE_SOURCE = showing("55522")
EXTEND, DOUBLE = UseItem(Item.TIME_EXTENSION), UseItem(Item.DOUBLE_POINTS)


def seated(seats="pb", game=DICE, mode=Mode.FRIENDLY, staked=True):
    """One letter a seat: p for a person, b for a bot."""
    bots = [letter == "b" for letter in seats]
    return Table.start(game, mode, staked=staked, bots=bots, dice=DICE_SOURCE)


def after(table, *commands, seat=0):
    for command in commands:
        table = referee.advance(table, seat, command, DICE_SOURCE)
    return table


def due(table):
    return referee.due_command(table, lambda seat: Bot(Level.NORMAL), Random(0))


def unattended(table, turns):
    goal = table.turns_taken + turns
    while table.turns_taken < goal:
        table = after(table, due(table), seat=table.turn)
    return table


def test_only_the_seat_to_move_may_move():
    with pytest.raises(NotYourTurn):
        after(seated("pp"), Play(Roll()), seat=1)


def test_three_automatic_moves_in_a_row_make_a_seat_away_until_it_resumes():
    assert unattended(seated(), 4).pace is Pace.CLOCK
    away = unattended(seated(), 6)
    assert (away.pace, away.automatic_turns) == (Pace.AWAY, (0, 2, 4))
    assert after(away, Resume()).pace is Pace.CLOCK


def test_a_move_of_ones_own_breaks_the_run_of_automatic_moves():
    table = after(unattended(seated(), 4), Play(Roll()))
    assert unattended(table, 2).seats[0].missed == 1


def test_a_missed_ranked_move_loses():
    table = seated(mode=Mode.RANKED, staked=False)
    table = after(table, due(table))
    assert (table.ending, table.outcome.winners) == (Ending.TIMEOUT, (1,))


def test_an_idle_practice_match_is_void():
    assert due(seated(mode=Mode.PRACTICE)) == Void()


def test_among_three_people_a_liar_who_leaves_is_only_away():
    table = after(seated("ppp", LIARS_DICE), Leave(), seat=1)
    assert (table.ending, table.seats[1].away, table.seats[1].left) == (None, True, False)


def test_a_dice_player_who_left_can_do_nothing_more():
    with pytest.raises(Illegal, match="no longer playing"):
        after(seated("ppp"), Leave(), Resume())


def test_nothing_follows_the_end():
    with pytest.raises(Illegal, match="over"):
        after(seated(), Leave(), Void())


def test_one_extension_a_turn_however_many_rolls_it_has():
    table = after(seated(), EXTEND, Play(Roll()))
    with pytest.raises(LimitReached):
        after(table, EXTEND)
    next_turn = unattended(after(table, Play(Score(Box.CHANCE))), 1)
    assert items.usable(next_turn, 0) == [Item.TIME_EXTENSION]


@pytest.mark.parametrize(
    ("table", "command", "reason"),
    [
        (seated(mode=Mode.PRACTICE), EXTEND, "regular matches only"),
        (seated(mode=Mode.RANKED), EXTEND, "regular matches only"),
        (unattended(seated(), 1), EXTEND, "while it is running"),
        (unattended(seated(), 6), EXTEND, "while it is running"),
        (seated(staked=False), DOUBLE, "staked tables against the house"),
        (seated("pp"), DOUBLE, "staked tables against the house"),
        (after(seated(), DOUBLE), DOUBLE, "already doubled"),
        (after(seated(), Play(Roll())), DOUBLE, "before your first move"),
        (unattended(seated(), 2), DOUBLE, "before your first move"),
    ],
)
def test_an_item_is_refused_with_the_reason(table, command, reason):
    with pytest.raises(Illegal, match=reason):
        after(table, command)


def test_a_table_from_a_newer_version_is_not_guessed_at():
    with pytest.raises(storage.UnknownFormat):
        storage.load(storage.dump(seated()) | {"format": storage.FORMAT + 1})


def test_resuming_before_being_away_forgives_no_missed_move():
    table = unattended(seated(), 4)
    assert after(table, Resume()) is table
