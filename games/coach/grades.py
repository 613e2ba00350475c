"""How well a seat played, and how well a player usually does.

A listener that needs grades has them worked out before its transaction begins:

    @events.on_match_ended("tour.stars", prepare=grades.prepare)
    def award_stars(matches: list[Match]) -> None:
        ... grades.of(seat).mean_cost ...
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from django.db.models import Q, QuerySet

from games.coach.graders import GRADERS
from games.coach.reports import Budget, Grading
from games.engine.catalog import GAMES
from games.models import Match, Report, Seat, Status

#: With the budget of CPU time, bounds the work of one page view.
GRADED_AT_ONCE = 12
CHARTED = 60


@dataclass(frozen=True)
class Grade:
    """What a player's own decisions in one match cost, in points, stakes or dice."""

    cost: float
    decisions: int

    @property
    def mean_cost(self) -> float:
        return self.cost / self.decisions if self.decisions else 0


def of(seat: Seat) -> Grade | None:
    """Return the seat's grade, or None if it has none yet. This is one read, and never grades."""
    row = Report.objects.filter(seat=seat, complete=True).values_list("cost", "decisions").first()
    return Grade(*row) if row else None


def prepare(match: Match) -> bool:
    """Grade the people of an ended match, and say whether that is done. Use no transaction."""
    if match.game not in GRADERS or not match.started_at:
        return True
    grading = Grading(match)
    return all(grading.report(seat) for seat in match.seats.filter(player__isnull=False))


def history(player_id: int, game: str = next(iter(GRADERS))) -> list[float]:
    """Return what the player's latest matches of one game lost to mistakes, oldest first."""
    catch_up(player_id, [game])
    graded = finished(player_id, [game]).filter(mistakes__isnull=False)[:CHARTED]
    return [mistakes or 0 for mistakes in graded.values_list("mistakes", flat=True)][::-1]


def catch_up(player_id: int, games: Collection[str] = GRADERS) -> None:
    """Grade the newest of the player's finished matches that have no report yet."""
    waiting = finished(player_id, games).exclude(report__complete=True)
    _grade_some(waiting.select_related("match")[:GRADED_AT_ONCE])


def grade(seats: Iterable[Seat]) -> None:
    """Set `mistakes` on the first seats that lack it, unless their game is still being solved."""
    _grade_some([seat for seat in seats if seat.mistakes is None][:GRADED_AT_ONCE])


def finished(player_id: int, games: Collection[str]) -> QuerySet[Seat]:
    """Return the player's seats, newest first. Where there is a score, only those that got one."""
    unscored = [game for game in games if not GAMES[game].keeps_score]
    played_out = Q(score__isnull=False) | Q(match__game__in=unscored, match__status=Status.FINISHED)
    return Seat.objects.filter(played_out, player=player_id, match__game__in=games).order_by("-pk")


def _grade_some(seats: Iterable[Seat]) -> None:
    budget = Budget()
    for seat in seats:
        Grading(seat.match, budget).report(seat)
        if budget.is_spent:
            return
