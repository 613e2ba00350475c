from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games.engine.dice import scoring
from games.engine.dice.game import DICE
from games.engine.dice.rules import POSITIONS
from games.engine.dice.scoring import BOXES, UPPER_FACES, Box
from games.engine.dice.view import View
from games.engine.table import Ending, Mode
from games.web.presenters import phrases
from games.web.presenters.contract import News, Presenter
from games.web.scene import Scene

BOX_NAMES = {
    Box.ONES: gettext_lazy("Ones"),
    Box.TWOS: gettext_lazy("Twos"),
    Box.THREES: gettext_lazy("Threes"),
    Box.FOURS: gettext_lazy("Fours"),
    Box.FIVES: gettext_lazy("Fives"),
    Box.SIXES: gettext_lazy("Sixes"),
    Box.THREE_OF_A_KIND: gettext_lazy("Three of a kind"),
    Box.FOUR_OF_A_KIND: gettext_lazy("Four of a kind"),
    Box.FULL_HOUSE: gettext_lazy("Full house"),
    Box.SMALL_STRAIGHT: gettext_lazy("Small straight"),
    Box.LARGE_STRAIGHT: gettext_lazy("Large straight"),
    Box.FIVE_OF_A_KIND: gettext_lazy("Five of a kind"),
    Box.CHANCE: gettext_lazy("Chance"),
}


@dataclass(frozen=True)
class Row:
    box: str
    name: str
    face: int | None
    #: By seat; None is an empty box.
    filled: list[int | None]
    #: What the dice would score here for the seat to move.
    offer: int | None
    #: The seat whose entry in this row is the newest on the card.
    newest: int | None


def news(scene: Scene[View]) -> News:
    if scene.result:
        return _final_news(scene)
    headline = phrases.whose_turn(scene)
    happened = phrases.table_event(scene) or _last_move(scene)
    note = phrases.absence(scene) or _guidance(scene) or happened
    prompt = headline if scene.your_move and not scene.view.dice else ""
    return News(headline, note, phrases.sentences(happened, prompt), _cue(scene))


def context(scene: Scene[View]) -> dict[str, Any]:
    view = scene.view
    rows = [_row(view, box) for box in BOXES]
    return {
        "upper": rows[: len(UPPER_FACES)],
        "lower": rows[len(UPPER_FACES) :],
        "upper_totals": [scoring.upper_total(card) for card in view.cards],
        "bonus": scoring.BONUS,
        "threshold": scoring.BONUS_THRESHOLD,
        "faces": view.dice or (view.last_filled.dice if view.last_filled else [0] * len(POSITIONS)),
        "throw": f"{sum(map(len, view.cards))}:{view.rolls_left}",
        "can_hold": scene.your_move and bool(view.dice) and view.rolls_left > 0,
        "roll_labels": _roll_labels(scene),
    }


def _row(view: View, box: Box) -> Row:
    last = view.last_filled
    return Row(
        box=box.value,
        name=str(BOX_NAMES[box]),
        face=UPPER_FACES.get(box),
        filled=[card.get(box) for card in view.cards],
        offer=view.options.get(box),
        newest=last.seat if last and last.box is box else None,
    )


def _roll_labels(scene: Scene[View]) -> list[str]:
    """By the number of dice that are held, since holding happens in the browser alone."""
    view, counts = scene.view, range(len(POSITIONS), 0, -1)
    if not scene.your_move or not view.dice:
        return [_("Roll")]
    if not view.rolls_left:
        return [_("Choose a box")]
    labels = [
        ngettext("Roll %(dice)d die · %(left)d left", "Roll %(dice)d dice · %(left)d left", count)
        % {"dice": count, "left": view.rolls_left}
        for count in counts
    ]
    return [*labels, _("Choose a box")]


def _guidance(scene: Scene[View]) -> str:
    view = scene.view
    if not scene.your_move or scene.last_type == "use_item":
        return ""
    if not view.dice:
        return "" if view.last_filled else _("Roll to begin. You have three rolls a turn.")
    turn = {"turn": len(view.card) + 1, "turns": len(BOXES)}
    if len(set(view.dice)) == 1 and scoring.has_joker(view.card):
        return _("Joker! These count as a full house or a straight.")
    if view.rolls_left:
        return _("Turn %(turn)d of %(turns)d · hold dice and roll, or fill a box") % turn
    return _("Turn %(turn)d of %(turns)d · no rolls left, so fill a box") % turn


def _last_move(scene: Scene[View]) -> str:
    if scene.last is None or scene.last.seat is None:
        return ""
    says, record = scene.seats[scene.last.seat].says, scene.last.record
    if record["type"] == "roll":
        dice = " ".join(map(str, record["dice"]))
        return says(_("You rolled %(dice)s."), _("%(name)s rolled %(dice)s."), dice=dice)
    took = says(
        _("You took %(points)d in %(box)s."),
        _("%(name)s took %(points)d in %(box)s."),
        points=record["points"],
        box=BOX_NAMES[record["category"]],
    )
    bonus = _("That makes the bonus!") if _just_made_bonus(scene) else ""
    return phrases.sentences(took, bonus, _("It was automatic.") if scene.last.automatic else "")


def _just_made_bonus(scene: Scene[View]) -> bool:
    last = scene.view.last_filled
    if scene.last_type != "score" or last is None or last.box not in UPPER_FACES:
        return False
    upper = scoring.upper_total(scene.view.cards[last.seat])
    return upper - last.points < scoring.BONUS_THRESHOLD <= upper


def _cue(scene: Scene[View]) -> str:
    if scene.you and scene.last and scene.last.seat != scene.you.number:
        return scene.last_type
    if scene.last_type == "roll" and len(set(scene.view.dice)) == 1:
        return "five_of_a_kind"
    return "bonus" if _just_made_bonus(scene) else scene.last_type


def _final_news(scene: Scene[View]) -> News:
    assert scene.result is not None
    if scene.mode is Mode.DAILY and scene.result.reason in (Ending.LEFT, Ending.TIMEOUT):
        return phrases.ending(scene, scene.result, phrases.score(scene.view.totals[0]))
    if scene.result.reason != Ending.PLAYED:
        return phrases.ending(scene, scene.result)
    totals = zip(scene.seats, scene.view.totals, strict=True)
    note = " · ".join(f"{seat.label} {total}" for seat, total in totals)
    if len(scene.seats) == 1:
        headline = phrases.score(scene.view.totals[0])
        return phrases.ending(scene, scene.result, headline, _("The card is full."))
    return phrases.ending(scene, scene.result, note=note)


PRESENTER = Presenter(
    game=DICE,
    tagline=gettext_lazy("Three rolls a turn, thirteen boxes to fill. The highest total wins."),
    emblem="55522",
    again=gettext_lazy("Play again"),
    keys={
        "1–5": gettext_lazy("Hold or release a die"),
        "R": gettext_lazy("Roll"),
        "S": gettext_lazy("Go to the card; arrows choose a box and Enter fills it"),
    },
    stakes_won=lambda seats: seats - 1,
    news=news,
    context=context,
)
