"""Sitting down to a new match, whoever it is against."""

from django.db import transaction
from django.db.models import QuerySet

from games.lobby import daily, hosted_tables, queue, requests, seating
from games.lobby.requests import MatchRequest
from games.models import Match


def sit_down(player_id: int, wanted: MatchRequest) -> Match:
    if wanted.mode.policy.once_a_day:
        requests.check(wanted)
        return daily.begin(player_id)
    if not wanted.with_people:
        return open_against_bots(player_id, wanted)
    if wanted.mode.policy.queued:
        return queue.enter(player_id, wanted)
    return hosted_tables.open_table(player_id, wanted)


@transaction.atomic
def open_against_bots(player_id: int, wanted: MatchRequest) -> Match:
    match = seating.new_match(player_id, wanted)
    seating.seat_person(match, 0, player_id, wanted.seed)
    seating.seat_bots(match, range(1, wanted.seats))
    seating.start(match)
    return match


def matches_in_play(player_id: int) -> QuerySet[Match]:
    in_play = Match.objects.filter(seats__player=player_id, seats__playing=True)
    return in_play.order_by("-seats__exclusive", "mode", "-created_at")
