import json
from functools import cache
from random import Random

import pytest

from games.engine import referee
from games.engine.bidding.coach import positions
from games.engine.bidding.coach.advice import advise, grade
from games.engine.bidding.coach.review import review
from games.engine.bidding.coach.style import Tally, tally
from games.engine.bidding.coach.tells import tells
from games.engine.contract import Bot, Level
from games.engine.dudo.game import DUDO, QUICK_DUDO
from games.engine.liars_dice.game import BAR_LIARS_DICE, LIARS_DICE
from games.engine.modes import Mode
from games.engine.table import Table
from tests.engine.helpers import seeded_dice

TABLES = [
    *((game, seats) for game in (LIARS_DICE, BAR_LIARS_DICE) for seats in (2, 3, 4, 8)),
    (DUDO, 2),
    (QUICK_DUDO, 3),
]
every_table = pytest.mark.parametrize(
    ("game", "seats"), TABLES, ids=[f"{game.key}-{game.rules.key}-{n}" for game, n in TABLES]
)


@cache
def bots_match(game, seats, seed=0):
    dice, chance = seeded_dice(seed), Random(seed)
    tables = [Table.start(game, Mode.PRACTICE, staked=False, bots=[True] * seats, dice=dice)]
    while not (table := tables[-1]).ending:
        command = referee.due_command(table, lambda seat: Bot(Level.NORMAL), chance)
        tables.append(referee.advance(table, table.turn, command, dice))
    return tables


@every_table
def test_a_review_grades_each_move_as_the_hint_and_a_stored_puzzle_do(game, seats):
    tables = bots_match(game, seats)
    decisions = review(tables)
    assert [each.step for each in decisions] == list(range(1, len(tables)))
    for each in decisions[-4:]:
        options = advise(each.view).options
        assert {option.move for option in options} == set(game.legal_moves(each.view))
        assert each.grade.best == options[0]
        assert each.grade.cost >= 0
        puzzle = positions.load(game, json.loads(json.dumps(positions.dump(each.view))))
        assert grade(puzzle, each.grade.played.move) == each.grade
        assert tells(puzzle) == tells(game.view(tables[each.step - 1].state, None))


@every_table
def test_the_tallies_of_a_match_count_every_bid_once(game, seats):
    tables = bots_match(game, seats)
    total = sum((tally(tables, seat) for seat in range(seats)), Tally())
    assert total.bids == sum(table.last.record["type"] == "bid" for table in tables[1:])
