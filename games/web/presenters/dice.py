from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.engine.dice import scoring
from games.engine.dice.game import DICE
from games.engine.dice.scoring import BOXES, UPPER_FACES
from games.engine.dice.view import View
from games.engine.table import Ending
from games.web.presenters import dice_pieces, phrases
from games.web.presenters.contract import News, Presenter
from games.web.presenters.dice_pieces import BOX_NAMES
from games.web.presenters.table_view import TableView


def news(table: TableView[View]) -> News:
    if table.result:
        return _final_news(table)
    headline = phrases.whose_turn(table)
    happened = phrases.table_event(table) or _last_move(table)
    note = phrases.absence(table) or _guidance(table) or happened
    cue = _cue(table)
    cheer = _("Five of a kind!") if cue == "five_of_a_kind" else ""
    return News(headline, note, phrases.sentences(happened, cheer, _prompt(table)), cue)


def _prompt(table: TableView[View]) -> str:
    """What a player who cannot see the table has to do, when there is no choice about it."""
    if not table.your_move:
        return ""
    if not table.view.dice:
        return phrases.whose_turn(table)
    return "" if table.view.rolls_left else _("No rolls are left, so fill a box.")


def _guidance(table: TableView[View]) -> str:
    view = table.view
    if not table.your_move or table.last_type == "use_item":
        return ""
    if not view.dice:
        return "" if view.last_filled else _("Roll to begin. You have three rolls a turn.")
    turn = {"turn": len(view.card) + 1, "turns": len(BOXES)}
    if len(set(view.dice)) == 1 and scoring.has_joker(view.card):
        return _("Joker! These count as a full house or a straight.")
    if view.rolls_left:
        return _("Turn %(turn)d of %(turns)d · hold dice and roll, or fill a box") % turn
    return _("Turn %(turn)d of %(turns)d · no rolls left, so fill a box") % turn


def _last_move(table: TableView[View]) -> str:
    if table.last is None or table.last.seat is None:
        return ""
    says, record = table.seats[table.last.seat].says, table.last.record
    if record["type"] == "roll":
        dice = " ".join(map(str, record["dice"]))
        return says(_("You rolled %(dice)s."), _("%(name)s rolled %(dice)s."), dice=dice)
    took = says(
        _("You took %(points)d in %(box)s."),
        _("%(name)s took %(points)d in %(box)s."),
        points=record["points"],
        box=BOX_NAMES[record["category"]],
    )
    bonus = _("That makes the bonus!") if _just_made_bonus(table) else ""
    return phrases.sentences(took, bonus, _("It was automatic.") if table.last.automatic else "")


def _just_made_bonus(table: TableView[View]) -> bool:
    last = table.view.last_filled
    if table.last_type != "score" or last is None or last.box not in UPPER_FACES:
        return False
    upper = scoring.upper_total(table.view.cards[last.seat])
    return upper - last.points < scoring.BONUS_THRESHOLD <= upper


def _cue(table: TableView[View]) -> str:
    if table.you and table.last and table.last.seat != table.you.number:
        return table.last_type
    if table.last_type == "roll" and len(set(table.view.dice)) == 1:
        return "five_of_a_kind"
    return "bonus" if _just_made_bonus(table) else table.last_type


def _final_news(table: TableView[View]) -> News:
    assert table.result is not None
    if table.policy.once_a_day and table.result.reason in (Ending.LEFT, Ending.TIMEOUT):
        return phrases.ending(table, table.result, phrases.score(table.view.totals[0]))
    if table.result.reason != Ending.PLAYED:
        return phrases.ending(table, table.result)
    totals = zip(table.seats, table.view.totals, strict=True)
    note = " · ".join(f"{seat.label} {total}" for seat, total in totals)
    headline = ""
    if len(table.seats) == 1:
        headline, note = phrases.score(table.view.totals[0]), _("The card is full.")
    ended = phrases.ending(table, table.result, headline, note)
    happened = phrases.table_event(table) or _last_move(table)
    return ended._replace(spoken=phrases.sentences(happened, ended.spoken))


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
    news=news,
    facts=dice_pieces.facts,
)
