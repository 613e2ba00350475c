"""Changes to a table whose match has not begun. The caller holds its lock.

No stake is taken until the start, so a table that closes has nothing to give back.
"""

from dataclasses import asdict, replace
from functools import partial
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.refusals import Code, Refusal
from economy import wallets
from economy.models import Asset
from games.engine.commands import Command, Leave, Void
from games.lobby import seating
from games.matches import announce
from games.matches.settlement import Result
from games.matches.waiting_room import Room, Why
from games.models import Match, Seat, Status


def apply(match: Match, seat: int | None, command: Command) -> None:
    require_open(match)
    if isinstance(command, Void):
        close(match, Why.CANCELLED)
    elif isinstance(command, Leave) and seat is not None:
        unseat(match, match.seats.get(number=seat), why=None)
    else:
        raise Refusal(Code.ILLEGAL_MOVE, _("The match has not begun."))


def require_open(match: Match) -> None:
    if match.started_at and not match.ended_at:
        raise Refusal(Code.TABLE_FULL, _("That table is full, and its match has begun."))
    if match.status != Status.WAITING:
        raise Refusal(Code.TABLE_FULL, _("That table has closed."))


def start_if_full(match: Match) -> None:
    """A player whose balance has fallen since they sat down loses the seat, and no points."""
    match.version += 1
    if seating.free_seats(match):
        _save(match)
    elif short := _short_of_the_stake(match):
        for seat in short:
            if match.status == Status.WAITING:
                unseat(match, seat, Why.SHORT)
    else:
        seating.start(match)


def unseat(match: Match, seat: Seat, why: Why | None) -> None:
    """A table cannot do without its host, nor a rematch without anyone."""
    room = Room.load(match.room)
    if why and seat.player_id:
        room.unseated[seat.player_id] = why
    match.room = room.dump()
    if seat.player_id == room.host or room.kept:
        close(match, why or Why.CANCELLED)
    else:
        seat.delete()
        match.version += 1
        _save(match)


def close(match: Match, why: Why, moved_to: Match | None = None) -> None:
    room = Room.load(match.room)
    room.closed, room.moved_to = why, str(moved_to.pk) if moved_to else None
    match.room, match.result = room.dump(), asdict(Result.void(match.seat_count))
    match.status, match.ended_at, match.due_at = Status.VOID, timezone.now(), None
    match.version += 1
    match.seats.update(playing=False)
    _save(match)
    if match.previous_id:
        transaction.on_commit(partial(_withdraw_offer, match.previous_id, match.commitment))


@transaction.atomic
def _withdraw_offer(match_id: UUID, commitment: str) -> None:
    """In a transaction of its own, because a rematch is always locked after the match before it."""
    old = Match.objects.select_for_update(no_key=True).get(pk=match_id)
    room = Room.load(old.room)
    if room.rematch == commitment:
        old.room = replace(room, rematch=None).dump()
        old.save(update_fields=["room"])
        announce.table_changed(old)


def _short_of_the_stake(match: Match) -> list[Seat]:
    people = {seat.player_id: seat for seat in match.seats.all() if seat.player_id}
    held = wallets.lock(*people) if match.stake else {}
    return [people[each] for each in held if (held[each][Asset.POINTS].balance or 0) < match.stake]


def _save(match: Match) -> None:
    match.save()
    announce.table_changed(match)
    announce.listing_changed(match)
