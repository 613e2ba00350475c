import json

from games.engine import fair_dice, record, referee
from games.engine.bidding.moves import Challenge, Exact
from games.engine.commands import Item, Play, UseItem
from games.engine.dudo.game import DUDO
from games.engine.dudo.rules import ROUNDS_WITH_EXACT
from games.engine.modes import Mode
from games.engine.record import MatchRecord, RecordedSeat
from games.engine.table import Table
from games.engine.verification import verify

SECRET, SEEDS = bytes(32), [""] * 8
#: A round of so many dice has six bids for each and a call, and an extension can precede each.
MOST_MOVES = 2 * (ROUNDS_WITH_EXACT * (6 * 40 + 1) + sum(6 * dice + 1 for dice in range(2, 41)))


def dawdling(round):
    """Every raise in turn, up to the last exact one while exact may be called."""
    auction, bids = round.auction, round.auction.raises
    if round.number >= ROUNDS_WITH_EXACT:
        return [*(bid for bid in bids if not auction.palifico or bid.face == 6), Challenge()]
    while sum(map(auction.counting(bids[-1]).worth, round.hands)) != bids[-1].quantity:
        bids.pop()
    return [*bids, Exact()]


def test_eight_seats_of_least_raises_and_forty_exact_calls_verify():
    dice, moves = fair_dice.FairDice(SECRET, fair_dice.mix(SEEDS)), []
    table = Table.start(DUDO, Mode.FRIENDLY, staked=False, bots=[False] * 8, dice=dice)
    while not table.ending:
        for move in dawdling(table.state.round):
            for command in (UseItem(Item.TIME_EXTENSION), Play(move)):
                table = referee.advance(table, table.turn, command, dice)
                moves.append({"seat": table.last.seat, "automatic": False, **table.last.record})
    result = {"winners": list(table.outcome.winners), "points": [0] * 8, "reason": "played"}
    commitment, seats = fair_dice.commitment(SECRET), [RecordedSeat("ada", False, 0, True)] * 8
    terms = (record.FORMAT, "id", "dudo", Mode.FRIENDLY, 0, commitment, SECRET.hex(), SEEDS, seats)
    document = record.write(MatchRecord(*terms, moves, DUDO.record_end(table.state), result))
    saved = json.dumps(document, indent=2).encode("utf-16")
    assert (table.state.rounds, len(verify(saved).moves)) == (79, len(moves))
    assert len(saved) / len(moves) * MOST_MOVES < record.LARGEST_BYTES
