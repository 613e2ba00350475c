"""Moves and views of Liar's Dice as JSON."""

from collections.abc import Iterator, Sequence

from games.engine import fields
from games.engine.contract import FACES, Record
from games.engine.liars_dice.bids import Bid
from games.engine.liars_dice.rules import Challenge, Move, Round
from games.engine.liars_dice.view import View


def read_move(message: fields.Fields) -> Move:
    match message.get("type"):
        case "bid":
            quantity = fields.whole_number(message, "quantity")
            return Bid(quantity, fields.whole_number(message, "face", FACES))
        case "challenge":
            return Challenge()
        case _:
            raise fields.unknown_type()


def record_move(move: Move, after: Round) -> Record:
    if isinstance(move, Bid):
        return {"type": "bid", "quantity": move.quantity, "face": move.face}
    return {"type": "challenge", **record_end(after)}


def record_end(round: Round) -> Record:
    return {"hands": [list(hand) for hand in round.hands]}


def record_view(view: View) -> Record:
    return {
        "hand": view.hand and list(view.hand),
        "ones_wild": view.ones_wild,
        "hands": view.hands and [list(hand) for hand in view.hands],
        "bids": [
            {"seat": turn % view.seats, "quantity": bid.quantity, "face": bid.face}
            for turn, bid in enumerate(view.bids)
        ],
    }


def thrown(round: Round, moves: Sequence[tuple[int | None, Record]]) -> Iterator[tuple[int, int]]:
    return ((seat, face) for seat, hand in enumerate(round.hands) for face in hand)
