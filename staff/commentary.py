"""A match's moves in words, as its table announces them to a spectator."""

import json
import logging
from dataclasses import dataclass

from games.engine import storage
from games.matches import access, announce, records
from games.models import Match, Move
from games.web.presenters import PRESENTERS, table_view

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Line:
    move: Move
    #: Empty where the match cannot be replayed.
    words: str

    @property
    def stored(self) -> str:
        return json.dumps(self.move.record)


def lines(match: Match) -> list[Line]:
    """Return a line for each move. A damaged match still lists its moves, since staff need them."""
    if not (moves := list(match.moves.all())):
        return []
    try:
        # A running match may have moved on since, and then has more words than moves.
        return [Line(move, words) for move, words in zip(moves, _words(match), strict=False)]
    except Exception:
        logger.exception("match=%s could not be replayed", match.pk)
        return [Line(move, "") for move in moves]


def _words(match: Match) -> list[str]:
    """Ask the game's presenter about each position, which it sees with every hand hidden."""
    moment, lineup = announce.snapshot(match), access.lineup(match.pk)
    words = []
    for table in records.tables(match)[1:]:
        moment["state"] = storage.dump(table)
        moment["result"] = match.result if table.ending else None
        words.append(PRESENTERS[match.game].news(table_view.build(moment, lineup, None)).spoken)
    return words
