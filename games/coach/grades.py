"""The points that each finished card of Dice lost to mistakes."""

from collections.abc import Iterable
from dataclasses import asdict

from django.db import transaction
from django.db.models import QuerySet

from games import solution
from games.engine.dice.game import DICE
from games.engine.dice.review import Review, review
from games.matches import records
from games.models import Puzzle, Seat

#: Bounds the work of one page view. The rest are graded by the next.
GRADED_AT_ONCE = 12
CHARTED = 60
PUZZLES_A_MATCH = 3
SMALLEST_PUZZLE = 1.0


def history(player_id: int) -> list[float]:
    """Oldest first."""
    catch_up(player_id)
    graded = _cards(player_id).filter(mistakes__isnull=False)[:CHARTED]
    return [mistakes or 0 for mistakes in graded.values_list("mistakes", flat=True)][::-1]


def catch_up(player_id: int) -> None:
    grade(_cards(player_id).filter(mistakes=None).select_related("match")[:GRADED_AT_ONCE])


def grade(seats: Iterable[Seat]) -> None:
    """Sets `mistakes` on the first that lack it. It does nothing while Dice is being solved."""
    for seat in [seat for seat in seats if seat.mistakes is None][:GRADED_AT_ONCE]:
        if solved := solution.ready():
            _store(seat, review(records.tables(seat.match), seat.number, solved))


def _cards(player_id: int) -> QuerySet[Seat]:
    cards = Seat.objects.filter(player=player_id, match__game=DICE.key, score__isnull=False)
    return cards.order_by("-pk")


@transaction.atomic
def _store(seat: Seat, reviewed: Review) -> None:
    seat.mistakes = reviewed.lost(automatic=False)
    # Of two page views that grade one card, only the first makes its puzzles.
    if not Seat.objects.filter(pk=seat.pk, mistakes=None).update(mistakes=seat.mistakes):
        return
    own = [each for each in reviewed.decisions if not each.automatic]
    Puzzle.objects.bulk_create(
        Puzzle(seat=seat, step=each.step, cost=each.cost, position=asdict(each.position))
        for each in sorted(own, key=lambda each: -each.cost)[:PUZZLES_A_MATCH]
        if each.cost >= SMALLEST_PUZZLE
    )
