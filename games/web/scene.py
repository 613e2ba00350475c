"""A match as one seat may see it. Table templates get this and nothing else."""

import zlib
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from django.utils.translation import gettext as _

from games.engine import items, storage
from games.engine.commands import Item
from games.engine.roster import CHARACTERS, Character
from games.engine.table import Mode, Pace, Place, Step, Table
from games.matches import rematch
from games.matches.access import Lineup, Occupant
from games.matches.announce import Snapshot
from games.matches.room import Room
from games.matches.settlement import Result

View = TypeVar("View")

AVATAR_COLOURS = 8


@dataclass(frozen=True)
class Sitter:
    number: int
    name: str
    place: Place
    you: bool
    to_move: bool
    #: In a run of rematches, with this match once it has ended.
    wins: int | None

    @property
    def label(self) -> str:
        return _("You") if self.you else self.name

    @property
    def character(self) -> Character | None:
        return CHARACTERS.get(self.name) if self.place.bot else None

    @property
    def colour(self) -> int:
        if self.character:
            return self.character.colour
        return zlib.crc32(self.name.encode()) % AVATAR_COLOURS

    def says(self, as_you: str, as_another: str, **values: object) -> str:
        """Whole sentences for both persons, since grammar differs from language to language."""
        return (as_you if self.you else as_another) % {"name": self.name, **values}


@dataclass(frozen=True)
class Scene(Generic[View]):
    id: str
    game: str
    bot_level: str
    mode: Mode
    stake: int
    version: int
    seats: tuple[Sitter, ...]
    view: View
    pace: Pace | None
    last: Step | None
    automatic_turns: tuple[int, ...]
    usable_items: list[Item]
    result: Result | None
    commitment: str
    secret: str | None
    #: The commitment of a rematch that somebody has asked for.
    rematch: str | None

    @property
    def among_people(self) -> bool:
        return sum(not seat.place.bot for seat in self.seats) > 1

    @property
    def you(self) -> Sitter | None:
        return next((seat for seat in self.seats if seat.you), None)

    @property
    def mover(self) -> Sitter | None:
        return next((seat for seat in self.seats if seat.to_move), None)

    @property
    def playing(self) -> bool:
        return bool(self.you and not self.you.place.left and not self.result)

    @property
    def your_move(self) -> bool:
        return bool(self.you and self.you.to_move and not self.you.place.away)

    @property
    def last_type(self) -> str:
        return self.last.record["type"] if self.last else ""


def build(snapshot: Snapshot, lineup: Lineup, seat: int | None) -> Scene[object]:
    table, room = storage.load(snapshot["state"]), Room.load(snapshot["room"])
    result = Result(**snapshot["result"]) if snapshot["result"] else None
    wins = rematch.wins_after(room.wins, result) if result and room.wins else room.wins

    def sitter(number: int, occupant: Occupant) -> Sitter:
        place = table.places[number]
        return Sitter(
            number,
            occupant.name,
            place,
            number == seat,
            number == table.turn,
            wins[number] if wins else None,
        )

    return Scene(
        id=snapshot["id"],
        game=table.game.key,
        bot_level=snapshot["bot_level"],
        mode=table.mode,
        stake=snapshot["stake"],
        version=snapshot["version"],
        seats=tuple(sitter(number, occupant) for number, occupant in enumerate(lineup)),
        view=table.game.view(table.state, seat),
        pace=table.pace,
        last=table.last,
        automatic_turns=table.automatic_turns,
        usable_items=[] if seat is None else items.usable(table, seat),
        result=result,
        commitment=snapshot["commitment"],
        secret=snapshot["secret"],
        rematch=room.rematch,
    )


def build_for_replay(ended: Snapshot, lineup: Lineup, table: Table) -> Scene[object]:
    """One moment of an ended match, with every hand open."""
    assert ended["result"] is not None
    moment = ended.copy()
    moment["state"], moment["result"] = (
        storage.dump(table),
        ended["result"] if table.ending else None,
    )
    return replace(build(moment, lineup, None), view=table.game.open_view(table.state))
