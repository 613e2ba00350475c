"""Ends a match: the result, the points and the seats, in the caller's transaction."""

from dataclasses import asdict, dataclass

from django.utils import timezone

from economy import stakes, wallets
from games.engine import payouts
from games.engine.contract import Outcome
from games.engine.table import Ending, Table
from games.models import Match, Seat, Status, Verdict


@dataclass(frozen=True)
class Result:
    """The stored form of `Match.result`. The lists of numbers go by seat."""

    reason: str
    winners: list[int]
    losers: list[int]
    #: The net change, with any bonus.
    points: list[int]
    bonuses: list[int]
    #: The seats that cannot afford this stake again. Each is told only of itself.
    short: list[int]


def settle(match: Match, table: Table) -> None:
    seats = list(match.seats.all())
    outcome = table.outcome
    if outcome is None:
        stakes.refund(match.pk)
        result = Result(Ending.VOID.value, [], [], [0] * len(seats), [0] * len(seats), [])
    else:
        result = _pay_out(match, table, outcome, seats)
    for seat in seats:
        seat.playing, seat.points = False, result.points[seat.number]
        if outcome:
            seat.verdict, seat.score = (
                _verdict(outcome, seat.number),
                outcome.scores.get(seat.number),
            )
    Seat.objects.bulk_update(seats, ["playing", "points", "verdict", "score"])
    match.status = Status.VOID if table.ending is Ending.VOID else Status.FINISHED
    match.result, match.ended_at = asdict(result), timezone.now()


def _pay_out(match: Match, table: Table, outcome: Outcome, seats: list[Seat]) -> Result:
    # The house stands behind each bot for the full stake.
    set_aside = [seat.set_aside if seat.player_id else match.stake for seat in seats]
    changes = payouts.net_changes(outcome, set_aside)
    bonuses = [
        max(change, 0) if place.doubled else 0
        for change, place in zip(changes, table.places, strict=True)
    ]
    people = {seat.player_id: seat.number for seat in seats if seat.player_id}
    if match.stake:
        stakes.settle(
            match.pk,
            payouts={player: set_aside[seat] + changes[seat] for player, seat in people.items()},
            bonuses={player: bonuses[seat] for player, seat in people.items()},
        )
    return Result(
        reason=str(table.ending),
        winners=list(outcome.winners),
        losers=list(outcome.losers),
        points=[change + bonus for change, bonus in zip(changes, bonuses, strict=True)],
        bonuses=bonuses,
        short=[seat for player, seat in people.items() if _is_short(match, player)],
    )


def _verdict(outcome: Outcome, seat: int) -> Verdict:
    if seat in outcome.losers:
        return Verdict.LOST
    if seat in outcome.winners and len(outcome.winners) > 1:
        return Verdict.DREW
    # A solo card, or a bystander to a challenge, beats nobody.
    return Verdict.WON if seat in outcome.winners and outcome.losers else Verdict.NEITHER


def _is_short(match: Match, player_id: int) -> bool:
    limited = match.stake > 0 and not match.unlimited
    return limited and wallets.purse(player_id).balance < match.stake
