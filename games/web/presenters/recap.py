"""What happened at a table since a player last looked, from the same views as its frames."""

from typing import NamedTuple

from games.engine import storage
from games.engine.contract import Faces
from games.engine.table import Table
from games.matches import access, announce, records
from games.models import Match
from games.web.presenters import PRESENTERS, table_view
from games.web.presenters.table_view import TableView

#: These bound the list for a player who was out or away for most of a long match.
MOST_MOVES = 40
MOST_REVEALS = 200


class Happening(NamedTuple):
    words: str
    #: The dice that it showed to everyone, each with whose they were if that needs saying.
    dice: list[tuple[str, str]]


class Recap(NamedTuple):
    happenings: list[Happening]
    #: How many earlier moves are not among them.
    left_out: int


def since(match: Match, seat: int, version: int) -> Recap:
    """Tell the steps after this version. A turn of several rolls is told once, by its last."""
    seen = match.moves.filter(version__lte=version).count()
    tables = records.tables(match) if version < match.version else []
    numbers = [n for n in range(seen + 1, len(tables)) if not _is_roll(tables[n])]
    reveals = [number for number in numbers if _hands(tables[number])]
    told = sorted({*numbers[-MOST_MOVES:], *reveals[-MOST_REVEALS:]})
    lineup, snapshot = access.lineup(match.pk), announce.snapshot(match)
    happenings = []
    for number in told:
        moment = snapshot.copy()
        moment["state"], moment["result"] = storage.dump(tables[number]), None
        happenings.append(_happening(table_view.build(moment, lineup, seat), tables, number))
    return Recap([each for each in happenings if each.words], len(numbers) - len(told))


def _happening(shown: TableView[object], tables: list[Table], number: int) -> Happening:
    hands = zip(shown.seats, _hands(tables[number]), strict=False)
    dice = [(seat.label, _written(hand)) for seat, hand in hands if hand]
    before = tables[number - 1]
    if before.last and _is_roll(before) and shown.last_type == "score":
        dice = [("", _written(before.last.record["dice"]))]
    return Happening(PRESENTERS[shown.game].last_step(shown), dice)


def _is_roll(table: Table) -> bool:
    return table.last is not None and table.last.record["type"] == "roll"


def _hands(table: Table) -> list[Faces]:
    """The hands that the last step opened."""
    return list(table.last.record.get("hands", [])) if table.last else []


def _written(faces: Faces) -> str:
    return "".join(map(str, sorted(faces)))
