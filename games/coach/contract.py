"""What grades and puzzles need from a game."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

from games.engine.contract import AnyGame
from games.engine.table import Table
from games.models.documents import Document

#: A move that costs less would show as 0.0, so it counts as best.
NEGLIGIBLE = 0.05


class Judgement(Protocol):
    @property
    def cost(self) -> float:
        """How much worse the move was than the best, in the game's own unit."""


@dataclass(frozen=True)
class Graded:
    """One decision that a player made themselves."""

    #: The number of the move in its match.
    step: int
    cost: float
    #: What the player could know, which is all that a puzzle shows.
    position: Document


@dataclass(frozen=True, kw_only=True)
class Grader:
    """Grades one game, under any of its rule sets."""

    position_type: type[Document]
    #: A seat's decisions in an ended match. None while the game is still being solved.
    decisions: Callable[[list[Table], int], list[Graded] | None]
    #: Judges a move in a stored position, or gives None as `decisions` does. Raises Illegal.
    judge: Callable[[AnyGame, Any, Any], Judgement | None]
    #: The best move in a stored position, or None likewise.
    best_move: Callable[[AnyGame, Any], Any | None]
    #: The least cost that comes back as a puzzle.
    smallest_puzzle: float
    #: A move that costs less than this solves a puzzle.
    negligible: float = NEGLIGIBLE
