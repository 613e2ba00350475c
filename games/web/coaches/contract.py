"""What hints and reviews need from a game's coach."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from games.engine.table import Table


@dataclass(frozen=True)
class Remark:
    """What the coach says about one move."""

    step: int
    seat: int
    sentence: str
    #: "good", "poor" or "bad".
    grade: str
    automatic: bool
    context: str = ""
    #: The faces that the player was looking at.
    dice: str = ""
    figure: str = ""


@dataclass(frozen=True)
class Commentary:
    remarks: list[Remark]
    #: For the game's own template, `games/review/<key>.html`.
    summary: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Coach:
    #: On a match, for one seat. None while the coach is not ready.
    review: Callable[[list[Table], int], Commentary | None]
    #: Lines of advice from a seat's view, and from what its page has chosen so far.
    hint: Callable[[Any, Mapping[str, Any]], list[tuple[str, str]]]
    #: For a game whose matches can be very long. `review` then gets a page's tables at a time.
    steps_a_page: int | None = None
