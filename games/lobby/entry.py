"""Sitting down to a new match, whoever it is against."""

from collections.abc import Callable, Sequence

from django.db import transaction
from django.db.models import QuerySet

from games.engine.commands import Void
from games.engine.modes import Mode
from games.engine.modes.policy import Deadline
from games.lobby import daily, hosted_tables, queue, requests, seating
from games.lobby.requests import MatchRequest
from games.matches import play
from games.models import Match, Seat

#: How many unfinished matches a player keeps, in a mode that waits a week for them.
MOST_UNFINISHED = 30
#: For each staged mode, what begins a player's match. The app with the stages adds it.
STAGE_OPENERS: dict[Mode, Callable[[int, MatchRequest], Match]] = {}


def sit_down(player_id: int, wanted: MatchRequest) -> Match:
    if wanted.mode.policy.once_a_day:
        requests.check(wanted)
        return daily.begin(player_id)
    if wanted.mode.policy.staged:
        requests.check(wanted)
        return STAGE_OPENERS[wanted.mode](player_id, wanted)
    if not wanted.with_people:
        return open_against_bots(player_id, wanted)
    if wanted.mode.policy.queued:
        return queue.enter(player_id, wanted)
    return hosted_tables.open_table(player_id, wanted)


@transaction.atomic
def open_against_bots(
    player_id: int, wanted: MatchRequest, *, seat: int = 0, bots: Sequence[str] = ()
) -> Match:
    """Start a match with the player in `seat`, and the named bots or else any in the others."""
    match = seating.unsaved_match(player_id, wanted)
    if wanted.mode.policy.deadline is Deadline.IDLE_WEEK:
        _make_room(player_id, wanted.mode)
    own = seating.persons_seat(match, seat, player_id, wanted.seed)
    others = (number for number in range(wanted.seats) if number != seat)
    seating.start_unsaved(match, [own, *seating.bots_seats(match, others, bots)])
    return match


def matches_in_play(player_id: int) -> QuerySet[Match]:
    in_play = Match.objects.filter(seats__player=player_id, seats__playing=True)
    return in_play.order_by("-seats__exclusive", "mode", "-created_at")


def _make_room(player_id: int, mode: Mode) -> None:
    """Close the player's oldest unfinished match of this mode, if they have too many."""
    unfinished = Seat.objects.filter(player=player_id, playing=True, match__mode=mode)
    if unfinished.count() >= MOST_UNFINISHED:
        play.submit(unfinished.earliest("match__created_at").match_id, None, None, Void())
