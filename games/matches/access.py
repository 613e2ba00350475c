"""Who sits at a match, and what a visitor is to it. Whoever has a match's id may watch it."""

from dataclasses import dataclass
from uuid import UUID

from games.models import Seat


@dataclass(frozen=True)
class Occupant:
    name: str
    player_id: int | None

    @property
    def bot(self) -> bool:
        return self.player_id is None


Lineup = tuple[Occupant, ...]


def lineup(match_id: UUID) -> Lineup:
    seats = Seat.objects.filter(match=match_id).select_related("player")
    return tuple(Occupant(str(seat), seat.player_id) for seat in seats)


def seat_of(lineup: Lineup, player_id: int | None) -> int | None:
    """None for a spectator, who must never be taken for a bot because neither has a player."""
    seats = (number for number, occupant in enumerate(lineup) if occupant.player_id == player_id)
    return None if player_id is None else next(seats, None)
