from collections.abc import Mapping
from functools import partial
from typing import Any

from django.utils.formats import number_format
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from games import solution
from games.coach.contract import NEGLIGIBLE
from games.engine.contract import AnyGame
from games.engine.dice import review as reviews
from games.engine.dice import scoring
from games.engine.dice.game import CLASSIC_DICE, DICE
from games.engine.dice.review import Decision, Position, Review
from games.engine.dice.rules import ROLLS_A_TURN, Move, Roll
from games.engine.dice.scoring import BOXES
from games.engine.dice.view import View
from games.engine.table import Table
from games.web.coaches.contract import Coach, Commentary, Remark
from games.web.presenters.dice_pieces import BOX_NAMES

HINTED = 3
BLUNDER = 4.0


def in_words(move: Move, position: Position) -> str:
    if not isinstance(move, Roll):
        points = scoring.options(position.dice, position.card)[move.box]
        return _("taking %(points)d in %(box)s") % {"points": points, "box": BOX_NAMES[move.box]}
    faces = " ".join(map(str, reviews.held_faces(move, position.dice)))
    return _("holding %(faces)s") % {"faces": faces} if faces else _("rolling all five")


def verdict(decision: Decision) -> str:
    words = {
        "best": in_words(decision.best.move, decision.position),
        "chosen": in_words(decision.chosen.move, decision.position),
        "cost": _tenths(decision.cost),
    }
    if decision.cost < NEGLIGIBLE:
        return str(capfirst(_("%(chosen)s was best.") % words))
    return str(capfirst(_("%(best)s was worth %(cost)s more than %(chosen)s.") % words))


def hint(view: View, chosen: Mapping[str, Any], game: AnyGame = DICE) -> list[tuple[str, str]]:
    if not view.dice:
        return [(_("Roll first. There is nothing to decide yet."), "")]
    if (solved := solution.ready(game)) is None:
        return [(_("The coach is still warming up. Ask again in a few seconds."), "")]
    position = Position(view.card, view.dice, view.rolls_left, view.earned)
    return [
        (
            str(capfirst(in_words(advice.move, position))),
            _("final score ≈ %(total)s") % {"total": _tenths(advice.expected)},
        )
        for advice in reviews.advise(position, solved)[:HINTED]
    ]


def review(tables: list[Table], seat: int) -> Commentary | None:
    if (solved := solution.ready(tables[0].game)) is None:
        return None
    reviewed = reviews.review(tables, seat, solved)
    remarks = [_remark(decision, seat) for decision in reviewed.decisions]
    return Commentary(remarks, _split(reviewed, tables[-1].state.cards[seat]))


def _split(reviewed: Review, card: scoring.Card) -> dict[str, Any]:
    """Split the score into its parts. Luck takes up the rounding, so that they add up as shown."""
    start, end = round(reviewed.expectation[0], 2), round(reviewed.expectation[-1], 2)
    mistakes, automatic = (round(reviewed.lost(automatic=each), 2) for each in (False, True))
    return {
        "start": start,
        "luck": end - start + mistakes + automatic,
        "mistakes": mistakes,
        "automatic": automatic,
        "end": end,
        "is_full": len(card) == len(BOXES),
        "expectation": reviewed.expectation,
    }


def _remark(decision: Decision, seat: int) -> Remark:
    position, cost = decision.position, decision.cost
    moment = {"turn": len(position.card) + 1, "roll": ROLLS_A_TURN - position.rolls_left}
    return Remark(
        step=decision.step,
        seat=seat,
        sentence=verdict(decision),
        grade="good" if cost < NEGLIGIBLE else "poor" if cost < BLUNDER else "bad",
        automatic=decision.automatic,
        context=_("Turn %(turn)d, roll %(roll)d") % moment,
        dice="".join(map(str, position.dice)),
        figure="✓" if cost < NEGLIGIBLE else f"−{_tenths(cost)}",
    )


def _tenths(points: float) -> str:
    return number_format(f"{points:.1f}")


COACH = Coach(review, hint)
CLASSIC_COACH = Coach(review, partial(hint, game=CLASSIC_DICE))
