"""What each finished match lost to mistakes, in the games that have a grader."""

from collections.abc import Collection, Iterable

from django.db import transaction
from django.db.models import Q, QuerySet

from games.coach.contract import Graded
from games.coach.graders import GRADERS
from games.engine.catalog import GAMES
from games.matches import records
from games.models import Puzzle, Seat, Status

#: Bounds the work of one page view. The rest are graded by the next.
GRADED_AT_ONCE = 12
CHARTED = 60
PUZZLES_A_MATCH = 3


def history(player_id: int, game: str = next(iter(GRADERS))) -> list[float]:
    """Return what the player's latest matches of one game lost to mistakes, oldest first."""
    catch_up(player_id, [game])
    graded = _finished(player_id, [game]).filter(mistakes__isnull=False)[:CHARTED]
    return [mistakes or 0 for mistakes in graded.values_list("mistakes", flat=True)][::-1]


def catch_up(player_id: int, games: Collection[str] = GRADERS) -> None:
    """Grade the newest of the player's finished matches that have no grade yet."""
    waiting = _finished(player_id, games).filter(mistakes=None)
    grade(waiting.select_related("match")[:GRADED_AT_ONCE])


def grade(seats: Iterable[Seat]) -> None:
    """Set `mistakes` on the first seats that lack it, unless their game is still being solved."""
    for seat in [seat for seat in seats if seat.mistakes is None][:GRADED_AT_ONCE]:
        decisions = GRADERS[seat.match.game].decisions(records.tables(seat.match), seat.number)
        if decisions is not None:
            _store(seat, decisions)


def _finished(player_id: int, games: Collection[str]) -> QuerySet[Seat]:
    """Return the player's seats, newest first. Where there is a score, only those that got one."""
    unscored = [game for game in games if not GAMES[game].keeps_score]
    played_out = Q(score__isnull=False) | Q(match__game__in=unscored, match__status=Status.FINISHED)
    return Seat.objects.filter(played_out, player=player_id, match__game__in=games).order_by("-pk")


@transaction.atomic
def _store(seat: Seat, decisions: list[Graded]) -> None:
    seat.mistakes = sum(each.cost for each in decisions)
    # Of two page views that grade one seat, only the first makes its puzzles.
    if not Seat.objects.filter(pk=seat.pk, mistakes=None).update(mistakes=seat.mistakes):
        return
    Puzzle.objects.bulk_create(
        Puzzle(seat=seat, step=each.step, cost=each.cost, position=each.position.dump())
        for each in sorted(decisions, key=lambda each: -each.cost)[:PUZZLES_A_MATCH]
        if each.cost >= GRADERS[seat.match.game].smallest_puzzle
    )
