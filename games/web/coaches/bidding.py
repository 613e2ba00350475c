"""The plain odds of the bidding games, in words."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from django.utils.translation import gettext as _

from games.engine.bidding import odds
from games.engine.bidding import review as reviews
from games.engine.bidding.review import JudgedMove
from games.engine.bidding.view import BiddingView
from games.engine.table import Table
from games.web.coaches.contract import Coach, Commentary, Remark
from games.web.presenters.bidding.words import in_words

#: From these chances up a move is good, and poor. An exact count is never as likely as a bid.
GRADES, EXACT_GRADES = (0.5, 0.25), (0.3, 0.15)


def hint(view: BiddingView, chosen: Mapping[str, Any]) -> list[tuple[str, str]]:
    lines = []
    if view.bids:
        words = _("The standing bid, %(bid)s") % {"bid": in_words(view.bids[-1])}
        lines.append((words, odds.of_standing_bid(view)))
    if view.may_call_exact:
        words = _("Exactly %(bid)s") % {"bid": in_words(view.bids[-1])}
        lines.append((words, reviews.chance_of_exact(view)))
    wanted = (chosen.get("quantity"), chosen.get("face"), chosen.get("pure") == "true")
    picked = [bid for bid in view.raises if (str(bid.quantity), str(bid.face), bid.pure) == wanted]
    for bid, chance in odds.of_bids(view, picked).items():
        lines.append((_("Your bid, %(bid)s") % {"bid": in_words(bid)}, chance))
    return [(what, _("%(chance)s true") % {"chance": percent(chance)}) for what, chance in lines]


def review(tables: list[Table], seat: int) -> Commentary:
    return Commentary(list(map(_remark, reviews.review(tables))))


def percent(chance: Fraction) -> str:
    """Only a certainty is shown as 0% or 100%."""
    if 0 < chance < Fraction(1, 100):
        return "<1%"
    return ">99%" if Fraction(99, 100) < chance < 1 else f"{float(chance):.0%}"


def _remark(move: JudgedMove) -> Remark:
    words = {"bid": in_words(move.bid), "chance": percent(move.chance), "count": move.count}
    truth = (
        _("The count was %(count)d, so it was right.")
        if move.was_right
        else _("The count was %(count)d, so it was wrong.")
    )
    good, poor = EXACT_GRADES if move.is_exact else GRADES
    return Remark(
        step=move.step,
        seat=move.seat,
        sentence=f"{_what_was_known(move)} {truth}" % words,
        grade="good" if move.chance >= good else "poor" if move.chance >= poor else "bad",
        automatic=move.automatic,
        dice="".join(map(str, sorted(move.hand))),
        figure=percent(move.chance),
    )


def _what_was_known(move: JudgedMove) -> str:
    if move.is_exact:
        return _("Calling %(bid)s exact had a chance of %(chance)s from this hand.")
    if move.is_challenge:
        return _("Challenging %(bid)s had a chance of %(chance)s from this hand.")
    return _("Bidding %(bid)s had a chance of %(chance)s from this hand.")


COACH = Coach(review, hint, steps_a_page=200)
