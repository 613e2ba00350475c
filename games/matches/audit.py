"""Checks each escrow against its match. One statement a check, so play raises no false alarm."""

from collections.abc import Iterator

from django.db.models import F, OuterRef, Subquery, Sum
from django.db.models.functions import Coalesce

from economy.models import Account, Holder
from games.models import Match, Seat, Status


def differences() -> Iterator[str]:
    yield from _running_matches_without_their_stakes()
    yield from _points_held_for_no_running_match()


def _running_matches_without_their_stakes() -> Iterator[str]:
    seats = Seat.objects.filter(match=OuterRef("pk")).order_by().values("match")
    matches = Match.objects.filter(status=Status.RUNNING, stake__gt=0).annotate(
        staked=Subquery(seats.annotate(total=Sum("set_aside")).values("total")),
        held=Coalesce(Subquery(Account.objects.filter(table=OuterRef("pk")).values("balance")), 0),
    )
    for match_id, held, staked in matches.exclude(held=F("staked")).values_list(
        "pk", "held", "staked"
    ):
        yield f"escrow {match_id} holds {held} points, but its match has {staked} at stake"


def _points_held_for_no_running_match() -> Iterator[str]:
    running = Match.objects.filter(status=Status.RUNNING, stake__gt=0).values("pk")
    stranded = Account.objects.filter(holder=Holder.ESCROW, balance__gt=0).exclude(
        table__in=running
    )
    for table, held in stranded.values_list("table", "balance").iterator():
        yield f"escrow {table} holds {held} points, but its match is not running"
