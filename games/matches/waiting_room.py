"""The stored form of `Match.room`: what a table among people needs before and between matches."""

from dataclasses import dataclass, field
from enum import StrEnum

from games.models.documents import Document


class CloseReason(StrEnum):
    """Why a player lost their seat, or a table closed, before the match began."""

    REMOVED = "removed"
    SHORT = "short"
    CANCELLED = "cancelled"
    EXPIRED = "expired"
    PAIRED = "paired"


@dataclass
class WaitingRoom(Document):
    host: int | None = None
    #: By player id.
    unseated: dict[int, CloseReason] = field(default_factory=dict)
    closed: CloseReason | None = None
    #: The match that a waiting ranked player was paired into instead.
    moved_to: str | None = None
    #: At a kept table: the seat of each player id, and each seat's wins so far.
    kept: dict[int, int] = field(default_factory=dict)
    wins: list[int] = field(default_factory=list)
    #: The players who have opened the table since its match began.
    arrived: list[int] = field(default_factory=list)
    #: The player whose no closed a rematch.
    declined_by: int | None = None
    #: On an ended match: the commitment of the rematch that has been asked for.
    rematch: str | None = None
    #: The path of the page that arranged this match, and that decides what comes after it.
    home: str | None = None
