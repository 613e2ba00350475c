"""The stored form of `Match.room`: what a table among people needs before and between matches."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

import msgspec


class CloseReason(StrEnum):
    """Why a player lost their seat, or a table closed, before the match began."""

    REMOVED = "removed"
    SHORT = "short"
    CANCELLED = "cancelled"
    EXPIRED = "expired"
    PAIRED = "paired"


@dataclass
class WaitingRoom:
    host: int | None = None
    #: By player id.
    unseated: dict[int, CloseReason] = field(default_factory=dict)
    closed: CloseReason | None = None
    #: The match that a waiting ranked player was paired into instead.
    moved_to: str | None = None
    #: In a rematch: the seat that is kept for each player id, and each seat's wins so far.
    kept: dict[int, int] = field(default_factory=dict)
    wins: list[int] = field(default_factory=list)
    #: On an ended match: the commitment of the rematch that has been asked for.
    rematch: str | None = None

    @classmethod
    def load(cls, stored: dict[str, Any]) -> "WaitingRoom":
        return msgspec.convert(stored, cls, str_keys=True)

    def dump(self) -> dict[str, Any]:
        stored: dict[str, Any] = msgspec.to_builtins(self, str_keys=True)
        return stored
