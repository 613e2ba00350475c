"""One try at a stage: its rounds, until the player has won or lost enough of them."""

from dataclasses import dataclass, replace
from uuid import UUID

from django.db.models import Count, Max, Q, QuerySet

from games.coach import grades
from games.coach.grades import Grade
from games.models import Match, Seat, Verdict
from progress.models import TourRound
from progress.tour.stages import BY_NUMBER, Stage


@dataclass(frozen=True)
class Series:
    """A round that is drawn or void, or that two opponents settle, counts for neither side."""

    id: int
    stage: Stage
    #: The player's seat in each round, oldest first.
    seats: tuple[Seat, ...]

    @property
    def player_id(self) -> int:
        player_id = self.seats[-1].player_id
        assert player_id is not None
        return player_id

    @property
    def wins(self) -> int:
        return sum(seat.verdict == Verdict.WON for seat in self.seats)

    @property
    def losses(self) -> int:
        return sum(seat.verdict == Verdict.LOST for seat in self.seats)

    @property
    def is_won(self) -> bool:
        return self.wins >= self.stage.wins_needed

    @property
    def is_over(self) -> bool:
        return self.is_won or self.losses >= self.stage.wins_needed

    @property
    def last_round_counts(self) -> bool:
        return self.seats[-1].verdict in (Verdict.WON, Verdict.LOST)

    @property
    def running(self) -> Match | None:
        match = self.seats[-1].match
        return None if match.ended_at else match

    def as_it_stood_before(self, match: Match) -> "Series":
        return replace(self, seats=self.seats[: self._rounds_before(match)])

    def as_it_stood_after(self, match: Match) -> "Series":
        return replace(self, seats=self.seats[: self._rounds_before(match) + 1])

    def _rounds_before(self, match: Match) -> int:
        return [seat.match_id for seat in self.seats].index(match.pk)

    def have_graded(self) -> bool:
        """Get the coach further with the rounds, and say whether it is done. Use no transaction."""
        return all(grades.prepare(seat.match) for seat in self.seats if seat.verdict)

    def grade(self) -> Grade | None:
        """Return the grade of all the rounds together, or None until each has one."""
        found = [grades.of(seat) for seat in self.seats if seat.verdict]
        known = [grade for grade in found if grade]
        if len(known) < len(found):
            return None
        return Grade(sum(each.cost for each in known), sum(each.decisions for each in known))


def latest(player_id: int, stage: Stage) -> Series | None:
    return _with_last_of(TourRound.objects.filter(seat__player=player_id, stage=stage.number))


def of_match(match_id: UUID) -> Series | None:
    return _with_last_of(TourRound.objects.filter(seat__match=match_id))


def scores_under_way(player_id: int) -> dict[int, tuple[int, int]]:
    """Return the wins and losses of the player's undecided series, by stage."""
    own = TourRound.objects.filter(seat__player=player_id)
    newest = own.values("stage").annotate(newest=Max("series")).values("newest")
    scores = (
        own.filter(series__in=newest)
        .values_list("stage")
        .annotate(
            wins=Count("pk", filter=Q(seat__verdict=Verdict.WON)),
            losses=Count("pk", filter=Q(seat__verdict=Verdict.LOST)),
        )
    )
    return {
        stage: (wins, losses)
        for stage, wins, losses in scores
        if max(wins, losses) < BY_NUMBER[stage].wins_needed
    }


def _with_last_of(rounds: QuerySet[TourRound]) -> Series | None:
    last = rounds.order_by("-pk").values("series")[:1]
    found = TourRound.objects.filter(series=last).select_related("seat__match").order_by("pk")
    if not (rows := list(found)):
        return None
    return Series(rows[0].series, BY_NUMBER[rows[0].stage], tuple(row.seat for row in rows))
