"""Seeded random play, in which the engine and a second referee must agree at every move."""

from collections import Counter
from dataclasses import astuple
from functools import partial
from random import Random

import pytest

from games.engine import referee
from games.engine.bidding.moves import Bid, Challenge, Exact
from games.engine.commands import Leave, Play
from games.engine.dudo.game import DUDO, QUICK_DUDO
from games.engine.liars_dice.game import BAR_LIARS_DICE, LIARS_DICE
from games.engine.modes import Mode
from games.engine.table import Table
from tests.engine import second_referee
from tests.engine.helpers import seeded_dice


def compare(table, second, chance):
    game, view = table.game, table.game.view(table.state, table.turn)
    assert (table.turn, list(view.hand)) == (second.turn, second.hands[second.turn])
    assert (list(view.dice_left), view.round) == (second.left, second.round)
    assert [astuple(bid) for bid in view.raises] == second.legal_bids()
    assert view.may_call_exact == second.may_call_exact()
    if chance.random() < 0.15:
        due = second.automatic()
        assert game.automatic_move(view) == (Bid(*due) if due else Challenge())


def step(table, second, dice, chance):
    """Make one random move, or now and then leave, at both tables."""
    view = table.game.view(table.state, table.turn)
    if view.played_for_dice and chance.random() < 0.01:
        second.leave(seat := chance.choice(table.people_playing))
        return referee.advance(table, seat, Leave(), dice)
    near = [bid for bid in view.raises if bid.quantity <= view.auction.dice / 3 + 1]
    move = chance.choice([*chance.sample(near, min(len(near), 3)), *view.calls] or view.raises)
    if isinstance(move, Bid):
        second.bid(astuple(move))
    else:
        second.exact() if move == Exact() else second.challenge()
    return referee.advance(table, table.turn, Play(move), dice)


@pytest.mark.parametrize(
    ("game", "second_type", "matches", "must_meet"),
    [
        (LIARS_DICE, second_referee.Hall, 70, {"challenge"}),
        (BAR_LIARS_DICE, second_referee.Bar, 140, {"challenge", "pure"}),
        (DUDO, second_referee.Dudo, 14, {"exact", "leave", "palifico", "gained"}),
        (QUICK_DUDO, partial(second_referee.Dudo, dice=3), 21, {"leave", "palifico", "gained"}),
    ],
    ids=["hall", "bar", "dudo", "quick"],
)
def test_the_engine_agrees_with_a_second_referee(game, second_type, matches, must_meet):
    met = Counter()
    for seed in range(matches):
        seats, dice, chance = 2 + seed % 7, seeded_dice(seed), Random(seed)
        table = Table.start(game, Mode.FRIENDLY, staked=False, bots=[False] * seats, dice=dice)
        second = second_type(seats, dice)
        while second.winners is None:
            compare(table, second, chance)
            table = step(table, second, dice, chance)
            view, record = game.view(table.state, None), table.last.record
            met[record["type"]] += 1
            met["pure"] += record.get("pure", False)
            met["palifico"] += view.palifico
            met["gained"] += bool(view.reveal and view.reveal.gained_die is not None)
        assert list(table.outcome.winners) == second.winners
        if game.key == "dudo":
            assert table.finishing_places == second.places()
    assert must_meet <= set(+met)
