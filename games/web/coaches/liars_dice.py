from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from django.utils.translation import gettext as _

from games.engine.liars_dice import odds
from games.engine.liars_dice import review as reviews
from games.engine.liars_dice.review import JudgedMove
from games.engine.liars_dice.view import View
from games.engine.table import Table
from games.web.coaches.contract import Coach, Commentary, Remark
from games.web.presenters.liars_dice import bid_in_words


def hint(view: View, chosen: Mapping[str, Any]) -> list[tuple[str, str]]:
    lines = []
    if view.bids:
        words = bid_in_words(view.bids[-1].quantity, view.bids[-1].face)
        lines.append((_("The standing bid, %(bid)s") % {"bid": words}, odds.of_standing_bid(view)))
    for bid, chance in odds.of_raises(view).items():
        if (str(bid.quantity), str(bid.face)) == (chosen.get("quantity"), chosen.get("face")):
            words = bid_in_words(bid.quantity, bid.face)
            lines.append((_("Your bid, %(bid)s") % {"bid": words}, chance))
    return [(what, _("%(chance)s true") % {"chance": percent(chance)}) for what, chance in lines]


def review(tables: list[Table], seat: int) -> Commentary:
    hands = tables[-1].state.hands
    return Commentary([_remark(call, hands[call.seat]) for call in reviews.review(tables)])


def percent(chance: Fraction) -> str:
    """Only a certainty is shown as 0% or 100%."""
    if 0 < chance < Fraction(1, 100):
        return "<1%"
    return ">99%" if Fraction(99, 100) < chance < 1 else f"{float(chance):.0%}"


def _remark(call: JudgedMove, hand: tuple[int, ...]) -> Remark:
    words = {
        "bid": bid_in_words(call.bid.quantity, call.bid.face),
        "chance": percent(call.chance),
        "count": call.count,
    }
    known = (
        _("Challenging %(bid)s had a chance of %(chance)s from this hand.")
        if call.is_challenge
        else _("Bidding %(bid)s had a chance of %(chance)s from this hand.")
    )
    truth = (
        _("The count was %(count)d, so it was right.")
        if call.was_right
        else _("The count was %(count)d, so it was wrong.")
    )
    return Remark(
        step=call.step,
        seat=call.seat,
        sentence=f"{known} {truth}" % words,
        grade="good" if call.chance >= 0.5 else "poor" if call.chance >= 0.25 else "bad",
        automatic=call.automatic,
        dice="".join(map(str, sorted(hand))),
        figure=percent(call.chance),
    )


COACH = Coach(review, hint)
