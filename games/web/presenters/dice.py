from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.engine.dice import scoring
from games.engine.dice.game import DICE
from games.engine.dice.scoring import BOXES, UPPER_FACES
from games.engine.dice.view import View
from games.engine.modes import Mode
from games.engine.table import Ending
from games.web.presenters import dice_pieces, phrases
from games.web.presenters.contract import News, Presenter
from games.web.presenters.dice_pieces import BOX_NAMES
from games.web.presenters.table_view import TableView


def news(scene: TableView[View]) -> News:
    if scene.result:
        return _final_news(scene)
    headline = phrases.whose_turn(scene)
    happened = phrases.table_event(scene) or _last_move(scene)
    note = phrases.absence(scene) or _guidance(scene) or happened
    cue = _cue(scene)
    cheer = _("Five of a kind!") if cue == "five_of_a_kind" else ""
    return News(headline, note, phrases.sentences(happened, cheer, _prompt(scene)), cue)


def _prompt(scene: TableView[View]) -> str:
    """What a player who cannot see the table has to do, when there is no choice about it."""
    if not scene.your_move:
        return ""
    if not scene.view.dice:
        return phrases.whose_turn(scene)
    return "" if scene.view.rolls_left else _("No rolls are left, so fill a box.")


def _guidance(scene: TableView[View]) -> str:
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


def _last_move(scene: TableView[View]) -> str:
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


def _just_made_bonus(scene: TableView[View]) -> bool:
    last = scene.view.last_filled
    if scene.last_type != "score" or last is None or last.box not in UPPER_FACES:
        return False
    upper = scoring.upper_total(scene.view.cards[last.seat])
    return upper - last.points < scoring.BONUS_THRESHOLD <= upper


def _cue(scene: TableView[View]) -> str:
    if scene.you and scene.last and scene.last.seat != scene.you.number:
        return scene.last_type
    if scene.last_type == "roll" and len(set(scene.view.dice)) == 1:
        return "five_of_a_kind"
    return "bonus" if _just_made_bonus(scene) else scene.last_type


def _final_news(scene: TableView[View]) -> News:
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
    context=dice_pieces.context,
)
