import json
from dataclasses import replace

import pytest

from games.engine import items, referee
from games.engine.bidding.moves import Bid, Challenge, Exact
from games.engine.commands import Item, Leave, Play, Resume, UseItem
from games.engine.dudo.bids import DudoAuction
from games.engine.dudo.game import DUDO, QUICK_DUDO
from games.engine.errors import Illegal
from games.engine.modes import Mode
from games.engine.table import Ending, Table
from tests.engine.helpers import CASES, seeded_dice, showing

EXAMPLES = json.loads((CASES / "dudo.json").read_text(encoding="utf-8"))
TWOS = showing("22222")
#: With nothing but twos on the table, the bidder loses a die.
CAUGHT = (Bid(1, 3), Challenge())


def seated(people, game=QUICK_DUDO, dice=TWOS):
    """A table with a person for each P and a bot for each b."""
    bots = [seat == "b" for seat in people]
    return Table.start(game, Mode.FRIENDLY, staked=False, bots=bots, dice=dice)


def after(table, *moves, dice=TWOS, automatic=False):
    for move in moves:
        table = referee.advance(table, table.turn, Play(move, automatic), dice)
    return table


def seen(table, seat=None):
    return table.game.view(table.state, seat)


@pytest.mark.parametrize("case", EXAMPLES["bids"], ids=str)
def test_which_bids_may_follow_which(case):
    bids = (Bid(*case["standing"]),) if case["standing"] else ()
    auction, bid = DudoAuction((5, 5, 5), bids, palifico=case["palifico"]), Bid(*case["bid"])
    assert (bid in auction.raises) == auction.allows(bid) == case["legal"]


@pytest.mark.parametrize(
    ("bids", "refusal"),
    [
        ([(2, 1)], "A round cannot open on ones. The least legal bid is 1 two."),
        ([(6, 6), (6, 4)], "That face needs at least 7 fours. The least legal bid is 3 ones."),
        ([(1, 2), (9, 1), (10, 1)], "The table has only 9 dice. No higher bid is left."),
    ],
)
def test_a_refusal_names_the_least_legal_bid(bids, refusal):
    with pytest.raises(Illegal) as raised:
        after(seated("PPP"), *(Bid(*bid) for bid in bids))
    assert str(raised.value) == refusal


def test_an_exact_call_wins_a_die_back_but_never_more_than_the_seat_began_with():
    table = after(seated("PPP"), *CAUGHT, Bid(1, 2), Bid(2, 2), Bid(8, 2), Exact())
    assert (seen(table).dice_left, seen(table).reveal.gained_die, table.turn) == ((3, 3, 3), 0, 0)
    table = after(table, Bid(9, 2), Exact())
    assert (seen(table).dice_left, seen(table).reveal.gained_die, table.turn) == (
        (3, 3, 3),
        None,
        1,
    )


def test_a_first_drop_to_one_die_brings_a_palifico_round():
    table = after(seated("PPP"), *CAUGHT, *CAUGHT, Bid(1, 1))
    assert (seen(table).palifico, seen(table).ones_wild) == (True, False)
    assert seen(table).least_raises == [Bid(2, 1)]
    with pytest.raises(Illegal, match="palifico"):
        after(table, Exact())
    assert not seen(after(seated("PP"), *CAUGHT, *CAUGHT)).palifico


def test_exact_is_allowed_in_the_fortieth_round_and_no_later():
    table = after(seated("PPP"), *[Bid(9, 2), Exact()] * 40, Bid(9, 2))
    assert not seen(table).may_call_exact
    with pytest.raises(Illegal, match="after round 40"):
        after(table, Exact())


def test_the_match_ends_when_the_last_person_is_out_and_the_most_dice_share_the_win():
    table = after(seated("Pbbb"), Bid(1, 2), Challenge(), Bid(1, 2), Bid(2, 2), Bid(3, 2))
    table = after(table, Bid(3, 3), Challenge(), *CAUGHT * 2)
    assert (table.ending, table.outcome.winners) == (Ending.PLAYED, (2, 3))
    assert table.finishing_places == [4, 3, 1, 1]
    assert (seen(table, 2).hand, seen(table).round, seen(table).just_revealed) == ((), 3, True)


def test_a_person_who_is_out_changes_nothing_by_leaving_and_keeps_nobody_playing():
    table = after(seated("PPbb"), *CAUGHT * 3)
    assert table.people_playing == [1]
    assert referee.advance(table, 0, Leave(), TWOS) is table
    assert referee.advance(table, 0, Resume(), TWOS) is table
    assert not referee.keeps_seat(table, 0)
    with pytest.raises(Illegal, match="no longer playing"):
        referee.advance(table, 0, UseItem(Item.TIME_EXTENSION), TWOS)
    ended = referee.advance(table, 1, Leave(), TWOS)
    assert (ended.ending, ended.finishing_places) == (Ending.LEFT, [4, 3, 1, 1])


@pytest.mark.parametrize("people", ["PPPP", "bbPb"])
def test_a_dropped_round_is_never_shown(people):
    def published(first_deal):
        table = after(seated(people, DUDO, seeded_dice(first_deal)), Bid(3, 4))
        table = referee.advance(table, 2, Leave(), TWOS)
        views = [seen(table, seat) for seat in (None, 0, 1, 2, 3)]
        return views, table.last, DUDO.record_end(table.state), DUDO.open_view(table.state)

    assert published(1) == published(2)


def test_the_seat_after_a_leaver_opens_a_new_round_without_the_pause_for_a_reveal():
    table = after(seated("PPPP"), *CAUGHT)
    assert (table.game.extra_pauses(table.state), seen(table).just_revealed) == (4, True)
    table = referee.advance(table, 2, Leave(), TWOS)
    assert (table.turn, seen(table).round, seen(table).dice_left) == (3, 2, (2, 3, 0, 3))
    assert (table.game.extra_pauses(table.state), seen(table).just_revealed) == (0, False)


def test_missed_moves_and_extensions_are_counted_across_rounds():
    table = referee.advance(seated("PP", DUDO), 0, UseItem(Item.TIME_EXTENSION), TWOS)
    table = after(after(table, Bid(1, 3), automatic=True), Challenge())
    assert Item.TIME_EXTENSION in items.usable(table, 0)
    for _ in range(2):
        table = after(after(table, Bid(1, 3), automatic=True), Challenge())
    assert table.seats[0].away
    assert (table.automatic_turns, seen(table).reveal.first_turn) == ((0, 2, 4), 4)


def test_a_view_does_not_depend_on_the_other_hands():
    state = after(seated("PPP"), *CAUGHT, Bid(2, 4)).state
    other = replace(state, round=replace(state.round, hands=((2, 2), (6, 6, 6), (1, 3, 5))))
    assert [DUDO.view(state, seat) for seat in (0, None)] == [
        DUDO.view(other, seat) for seat in (0, None)
    ]
