"""The same group again. The first yes opens a table with everyone's seat kept; the others join."""

from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.refusals import Code, Refusal
from economy import wallets
from games.engine.modes import Mode
from games.lobby import hosted_tables, meeting, seating
from games.lobby.requests import MatchRequest, Seed
from games.matches import announce, play
from games.matches.waiting_room import WaitingRoom
from games.models import Match, Seat, Status
from games.models.result import Result

OPEN_FOR = timedelta(minutes=3)


@transaction.atomic
def agree(player_id: int, match_id: UUID, seed: Seed) -> Match:
    seating.admit(player_id)
    old = play.lock(match_id)
    seats = list(old.seats.all())
    _require_group(player_id, old, seats)
    meeting.require(player_id, (seat.player_id for seat in seats))
    # One that closed before it began can be asked for again.
    asked = old.rematches.exclude(started_at=None, ended_at__isnull=False).first()
    if asked and asked.started_at:
        return asked
    if asked:
        return hosted_tables.join(player_id, asked.pk, seed)
    return _open(player_id, old, seats, seed)


def decline(player_id: int, old: Match) -> None:
    if asked := old.rematches.filter(status=Status.WAITING).first():
        hosted_tables.stand_up(player_id, asked.pk)


def wins_after(before: list[int], result: Result) -> list[int]:
    """Return the evening's score by seat. A draw is nobody's win."""
    wins = before or [0] * len(result.points)
    return [count + (result.winners == [seat]) for seat, count in enumerate(wins)]


def _require_group(player_id: int, old: Match, seats: list[Seat]) -> None:
    people = [seat.player_id for seat in seats if seat.player_id]
    if player_id not in people:
        raise Refusal(Code.FORBIDDEN, _("You have no seat at this table."))
    if not old.policy.hosted or len(people) < 2:
        raise Refusal(Code.ILLEGAL_MOVE, _("A rematch is for a table of friends."))
    if not (old.started_at and old.ended_at):
        raise Refusal(Code.NOT_FINISHED, _("This match has not been played out."))


def _require_everyone_able(seats: list[Seat], stake: int) -> None:
    for player in (seat.player for seat in seats if seat.player):
        if not player.can_play:
            raise Refusal(Code.FORBIDDEN, _("There can be no rematch: a player has left the hall."))
        if wallets.purse(player.pk).balance < stake:
            message = _("There can be no rematch: %(name)s no longer has the stake.")
            raise Refusal(Code.NOT_ENOUGH_POINTS, message % {"name": player})


def _open(player_id: int, old: Match, seats: list[Seat], seed: Seed) -> Match:
    game, count = old.table.game, old.seat_count
    wanted = MatchRequest(
        game,
        Mode(old.mode),
        count,
        old.stake,
        old.bot_level,
        seed,
        with_people=True,
        clock=old.clock,
    )
    match, room = seating.new_match(player_id, wanted), WaitingRoom.load(old.room)
    hosted_tables.require_stake(player_id, match)
    _require_everyone_able(seats, match.stake)
    turned = list(enumerate(seats[1:] + seats[:1]))
    kept = {seat.player_id: number for number, seat in turned if seat.player_id}
    wins = wins_after(room.wins, Result.load(old.result or {}))
    match.room = WaitingRoom(kept=kept, wins=wins[1:] + wins[:1]).dump()
    match.previous, match.due_at = old, timezone.now() + OPEN_FOR
    for number, seat in turned:
        if seat.bot_name:
            match.seats.create(number=number, bot_name=seat.bot_name)
    seating.seat_person(match, kept[player_id], player_id, seed)
    seating.start_if_full(match)
    room.rematch = match.commitment
    old.room = room.dump()
    old.save(update_fields=["room"])
    announce.table_changed(old)
    return match
