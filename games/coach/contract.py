"""What hints, grades and puzzles need from a game."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, Protocol

from games.engine.contract import AnyGame, Record
from games.engine.table import Table
from games.models.documents import Document

#: A move that costs less would show as 0.0, so it counts as best.
NEGLIGIBLE = 0.05


class Judgement(Protocol):
    @property
    def cost(self) -> float:
        """How much worse the move was than the best, in the game's own unit."""


@dataclass(frozen=True)
class Mark:
    """The grade of one decision. Its moves are written as the API takes them."""

    #: The number of the move in its match.
    step: int
    played: Record
    best: Record
    cost: float
    #: Whether the cost is exact. If not, it is an estimate.
    exact: bool = True
    automatic: bool = False
    #: Whatever else the game's words need, and would be slow to work out again.
    facts: Record = field(default_factory=dict)


@dataclass(frozen=True)
class Summary:
    """What a seat's decisions came to, in the game's own unit."""

    luck: float
    mistakes: float
    #: Counts by name, which add up over matches.
    habits: dict[str, float]


@dataclass(frozen=True, kw_only=True)
class Grader:
    """Grades one game, under any of its rule sets."""

    #: Goes up whenever the grades change, so that stored reports are graded afresh.
    edition: int
    #: False while the game is still being solved. Nothing below is called until it is true.
    is_ready: Callable[[AnyGame], bool] = lambda game: True
    #: From the view of the seat to move, each distinct move and its value, best first.
    hint: Callable[[AnyGame, Any], list[tuple[Record, float]]]
    #: Grades a seat's decisions after the given step, in order and only as they are asked for.
    marks: Callable[[list[Table], int, int], Iterator[Mark]]
    summary: Callable[[list[Table], int, list[Mark]], Summary]
    #: From the table before a move: a sentence on what was best, and one on why.
    verdict: Callable[[Table, Mark], str]
    reason: Callable[[Table, Mark], str]
    #: A move that costs less than this is as good as the best.
    negligible: float = NEGLIGIBLE

    position_type: type[Document]
    #: What the seat to move could know, which is all that a puzzle shows.
    position: Callable[[Table], Document]
    #: Judges a move in a stored position. Raises Illegal.
    judge: Callable[[AnyGame, Any, Any], Judgement]
    #: The best move in a stored position.
    best_move: Callable[[AnyGame, Any], Any]
    #: The least cost that comes back as a puzzle.
    smallest_puzzle: float
