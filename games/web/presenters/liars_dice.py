from collections import Counter
from dataclasses import dataclass
from itertools import chain
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.engine.liars_dice import bids
from games.engine.liars_dice.bids import HAND_SIZE, WILD, Bid
from games.engine.liars_dice.game import LIARS_DICE
from games.engine.liars_dice.view import View
from games.web.presenters import phrases
from games.web.presenters.contract import News, Presenter
from games.web.presenters.table_view import SeatView, TableView

FACE_NAMES = {
    1: gettext_lazy("ones"),
    2: gettext_lazy("twos"),
    3: gettext_lazy("threes"),
    4: gettext_lazy("fours"),
    5: gettext_lazy("fives"),
    6: gettext_lazy("sixes"),
}


@dataclass(frozen=True)
class BiddingLine:
    """One line of the bidding. No bid means the challenge."""

    seat: SeatView
    bid: Bid | None
    automatic: bool


def bid_in_words(quantity: int, face: int) -> str:
    return _("%(quantity)d %(faces)s") % {"quantity": quantity, "faces": FACE_NAMES[face]}


def news(table: TableView[View]) -> News:
    if table.result:
        return _reveal(table) if table.view.challenged else phrases.ending(table, table.result)
    headline = phrases.whose_turn(table)
    happened = phrases.table_event(table) or _last_bid(table) or _deal(table)
    spoken = phrases.sentences(happened, headline if table.your_move else "")
    return News(headline, phrases.absence(table) or _claim(table), spoken, table.last_type)


def context(table: TableView[View]) -> dict[str, Any]:
    view, calls = table.view, _calls(table)
    suggested = _lowest_sensible_raise(view)
    first = table.you.number + 1 if table.you else 0
    return {
        "rivals": [seat for seat in table.seats[first:] + table.seats[:first] if not seat.you],
        "calls": calls,
        "latest_calls": {call.seat.number: call for call in calls},
        "own_call": next((call for call in reversed(calls) if call.seat.you and call.bid), None),
        "challenge": _challenge(table) if view.challenged else "",
        "counting": bids.counting_faces(view.bids) if view.challenged else None,
        "face_names": FACE_NAMES,
        # Lowest last, so that it is the one which each face keeps.
        "least": {bid.face: bid.quantity for bid in reversed(view.raises)},
        "most": view.seats * HAND_SIZE,
        "suggested": suggested,
        "can_bid": table.your_move and suggested is not None,
    }


def _calls(table: TableView[View]) -> list[BiddingLine]:
    view = table.view
    made = [*view.bids, None] if view.challenged else view.bids
    return [
        BiddingLine(table.seats[turn % view.seats], bid, turn in table.automatic_turns)
        for turn, bid in enumerate(made)
    ]


def _lowest_sensible_raise(view: View) -> Bid | None:
    """On the face that the hand has most of. Ones come last, since bidding them ends the wilds."""
    held = Counter(face for face in view.hand or () if face != WILD or not view.ones_wild)
    return min(view.raises, key=lambda bid: (-held[bid.face], bid.face == WILD, bid), default=None)


def _claim(table: TableView[View]) -> str:
    view, dice = table.view, table.view.seats * HAND_SIZE
    if not view.bids:
        opening = _("There are %(dice)d dice on the table. Bidding opens at %(least)d of a face.")
        return opening % {"dice": dice, "least": view.seats}
    return _calls(table)[-1].seat.says(
        _("You say that the %(dice)d dice hold at least"),
        _("%(name)s says that the %(dice)d dice hold at least"),
        dice=dice,
    )


def _deal(table: TableView[View]) -> str:
    hand = " ".join(map(str, sorted(table.view.hand or ())))
    return _("Your dice are %(dice)s.") % {"dice": hand} if hand else ""


def _last_bid(table: TableView[View]) -> str:
    if not table.view.bids:
        return ""
    bid, call = table.view.bids[-1], _calls(table)[-1]
    words = bid_in_words(bid.quantity, bid.face)
    said = call.seat.says(_("You bid %(bid)s."), _("%(name)s bids %(bid)s."), bid=words)
    plain = _("Ones are not wild now.") if bid.face == WILD else ""
    return phrases.sentences(said, plain, _("It was automatic.") if call.automatic else "")


def _challenge(table: TableView[View]) -> str:
    bid = table.view.bids[-1]
    return _calls(table)[-1].seat.says(
        _("You challenged %(bid)s."),
        _("%(name)s challenged %(bid)s."),
        bid=bid_in_words(bid.quantity, bid.face),
    )


def _reveal(table: TableView[View]) -> News:
    view, result, call = table.view, table.result, _calls(table)[-1]
    assert view.hands is not None
    assert result is not None
    bid, dice = view.bids[-1], list(chain(*view.hands))
    count, natural = bids.count(dice, view.bids), dice.count(bid.face)
    wilds = _("Wild ones made %(wild)d of the %(count)d.") % {
        "wild": count - natural,
        "count": count,
    }
    note = phrases.sentences(
        _challenge(table),
        _("It was automatic.") if call.automatic else "",
        wilds if count > natural else "",
    )
    headline = phrases.sentences(_tally(count, bid), phrases.verdict(table, result))
    return phrases.ending(table, result, headline, note)


def _tally(count: int, bid: Bid) -> str:
    if count < bid.quantity:
        return _("Only %(count)d.") % {"count": count} if count else _("Not one.")
    words = _("Exactly %(count)d.") if count == bid.quantity else _("There are %(count)d.")
    return words % {"count": count}


PRESENTER = Presenter(
    game=LIARS_DICE,
    tagline=gettext_lazy("Five hidden dice each. Raise the bid, or call the bluff."),
    emblem="13500",
    again=gettext_lazy("Next round"),
    keys={
        "1–6": gettext_lazy("Choose the face"),
        "+ −": gettext_lazy("Change the quantity"),
        "B": gettext_lazy("Bid"),
        "C": gettext_lazy("Challenge"),
    },
    news=news,
    context=context,
)
