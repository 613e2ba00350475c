"""Runs beside the server, and sets bidding tables that a browser would take long to reach."""

from dataclasses import replace

from games.engine import catalog
from games.engine.bidding.moves import Bid
from games.engine.dudo.bids import DudoAuction
from games.engine.modes import Mode
from games.lobby import entry
from games.lobby.requests import MatchRequest
from tests.browser.stage import player, session
from tests.helpers import join, move, rig, set_holding

HANDS = (
    (1, 5, 5, 3, 6), (2, 3, 3, 4, 5), (1, 1, 5, 5, 5), (1, 2, 3, 4, 6),
    (2, 4, 5, 6, 6), (1, 2, 3, 3, 6), (5, 5, 5, 5, 5), (2, 2, 4, 4, 6),
)  # fmt: skip


def seated(people, game, rules="hall", seats=None, mode=Mode.FRIENDLY, stake=0):
    """A match among these people, or for one person against bots."""
    chosen, others = catalog.rule_sets(game)[rules], people[1:]
    wanted = MatchRequest(chosen, mode, seats or len(people), stake, with_people=bool(others))
    match = entry.sit_down(people[0].pk, wanted)
    for person in others:
        join(person, match)
    return match


def deal(match, dice_left, bids=(), palifico=False):
    """Put a match of Dudo in a round with these dice, and with seat 0 to move after the bids."""
    playing = [seat for seat, dice in enumerate(dice_left) if dice]
    auction = DudoAuction(dice_left, tuple(bids), playing[-len(bids) % len(playing)], palifico)
    hands = tuple(hand[:dice] for hand, dice in zip(HANDS, dice_left, strict=False))
    rig(
        match,
        round=replace(match.table.state.round, auction=auction, hands=hands),
        dice_left=dice_left,
        turns=len(bids),
        out=tuple(seat for seat, dice in enumerate(dice_left) if not dice),
    )
    return match


def once_around(seats, last, face=5):
    """A bid for each seat, which ends on this quantity."""
    return tuple(Bid(last - seats + 1 + number, face) for number in range(seats))


def crowded():
    """The fullest tables, with the longest names, and the first player to move at each."""
    people = [player() for _ in range(8)]
    for item in ("time_extension", "double_points"):
        set_holding(people[0], 0, item)
    bar, ended = seated(people, "liars_dice", "bar"), seated(people, "dudo")
    rig(bar, hands=HANDS, bids=(*once_around(7, 16), Bid(17, 5, pure=True)))
    deal(ended, (1, 0, 0, 0, 0, 0, 0, 2), [Bid(1, 2)])
    move(ended, "challenge")
    out = deal(seated(people[:4], "dudo"), (1, 5, 5, 5), [Bid(2, 5)])
    move(out, "challenge")
    return {
        "session": session(people[0]),
        "dudo": deal(seated(people, "dudo"), (5, 4, 5, 5, 1, 5, 3, 5), once_around(8, 14)),
        "bar": bar,
        "palifico": deal(seated(people[:6], "dudo"), (5, 1, 0, 5, 3, 2), once_around(5, 6), True),
        "staked": deal(seated(people[:1], "dudo", seats=4, stake=2000), (5,) * 4, [Bid(6, 4)]),
        "out": out,
        "places": ended,
    }
