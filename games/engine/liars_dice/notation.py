"""Moves of Liar's Dice as JSON."""

from games.engine import fields
from games.engine.contract import FACES, Record
from games.engine.liars_dice.bids import Bid
from games.engine.liars_dice.rules import Challenge, Move, Round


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
    return {"type": "challenge", "hands": [list(hand) for hand in after.hands]}
