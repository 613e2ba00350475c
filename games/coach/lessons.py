"""Which of a seat's decisions are worth a second look."""

from games.coach.contract import Grader, Mark

LESSONS = 3


def is_mistake(mark: Mark, grader: Grader) -> bool:
    return mark.cost >= grader.negligible


def choose(marks: list[Mark], grader: Grader) -> list[Mark]:
    """Return the player's own costliest mistakes, worst first."""
    mistakes = [mark for mark in marks if is_mistake(mark, grader) and not mark.automatic]
    return sorted(mistakes, key=lambda mark: -mark.cost)[:LESSONS]
