"""Seeded random play, which every game in the catalog has to pass."""

import json
from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.engine import storage
from games.engine.catalog import GAMES
from games.engine.commands import read_command
from games.engine.contract import Bot, Level
from games.engine.errors import Illegal, Malformed
from games.engine.modes import Mode
from games.engine.table import SeatState, Table
from tests.engine.helpers import play_out, seeded_dice

TABLES = [(game, seats) for game in GAMES.values() for seats in game.seat_counts]


@pytest.fixture(
    scope="module",
    params=[(game, seats, seed) for game, seats in TABLES for seed in range(4)],
    ids=lambda param: f"{param[0].key}-{param[1]}-{param[2]}",
)
def played(request):
    game, seats, seed = request.param
    chance, dice = Random(seed), seeded_dice(seed)
    states = play_out(game, seats, dice, lambda seat, view: chance.choice(game.legal_moves(view)))
    return game, seats, dice, list(states)


def view_of_mover(game, state):
    return game.view(state, game.turn(state))


def test_a_match_has_an_outcome_exactly_when_nobody_is_to_move(played):
    game, seats, _, states = played
    assert all(game.outcome(state) is None for state in states[:-1])
    outcome = game.outcome(states[-1])
    assert outcome.winners
    assert set(outcome.winners).isdisjoint(outcome.losers)
    assert {*outcome.winners, *outcome.losers} <= set(range(seats))
    assert game.legal_moves(game.view(states[-1], 0)) == []


def test_the_listed_moves_and_no_others_are_accepted(played):
    game, _, dice, states = played
    candidates = {move for state in states for move in game.legal_moves(view_of_mover(game, state))}
    for state in states[::5] + states[-1:]:
        legal = game.legal_moves(view_of_mover(game, state))
        reachable = [game.apply(state, move, dice) for move in legal]
        for move in candidates.difference(legal):
            try:
                result = game.apply(state, move, dice)
            except Illegal:
                continue
            assert result in reachable, "accepted, so it must be a listed move said another way"


def test_bots_and_the_clock_make_legal_moves(played, solution):
    game, _, _, states = played
    for state in states[:-1:3]:
        view = view_of_mover(game, state)
        assert game.automatic_move(view) in game.legal_moves(view)
        moves = [game.bot_move(view, Bot(level, knowledge=solution), Random(0)) for level in Level]
        moves += [yardstick(view) for yardstick in game.yardsticks.values()]
        assert set(moves) <= set(game.legal_moves(view))


def test_the_count_of_turns_grows_whenever_the_turn_passes(played):
    game, _, _, states = played
    for before, after in pairwise(states):
        grown = game.turns_taken(after) - game.turns_taken(before)
        assert grown == 1 or (grown == 0 and game.turn(before) == game.turn(after))


def test_a_recorded_move_reads_back_as_itself(played):
    game, _, dice, states = played
    for state in states[:-1:5]:
        for move in game.legal_moves(view_of_mover(game, state)):
            record = game.record_move(move, game.apply(state, move, dice))
            assert game.read_move(json.loads(json.dumps(record))) == move


def test_every_state_survives_storage(played):
    game, seats, _, states = played
    table = Table(game, Mode.FRIENDLY, True, None, (SeatState(bot=False),) * seats)
    for state in states:
        stored = json.dumps(storage.dump(replace(table, state=state)))
        assert storage.load(json.loads(stored)) == replace(table, state=state)


def test_the_last_person_to_withdraw_loses_and_ends_the_match(played):
    game, _, _, states = played
    for state in states[:-1]:
        ended = game.withdraw(state, 0, False)
        assert game.turn(ended) is None
        assert 0 in game.outcome(ended).losers


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=6) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=6,
)
NAMES = ["hold", "category", "confirm_zero", "quantity", "face", "item", "price"]
TYPES = st.sampled_from(["roll", "score", "bid", "challenge", "use_item", "void", "timeout"])


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
@given(kind=TYPES | JSON, rest=st.dictionaries(st.sampled_from(NAMES), JSON))
def test_any_message_is_a_players_command_or_malformed(game, kind, rest):
    try:
        command = read_command(game, {"type": kind, **rest})
    except Malformed:
        return
    assert type(command).__name__ in ("Play", "UseItem")
    assert not getattr(command, "automatic", False)
