"""Grades a seat of an ended match once, a bounded piece at a time, and stores the report.

The work is done outside any transaction, and only its result is written in one. On SQLite a
transaction holds the write lock, and every move in the hall would wait.
"""

import time
from dataclasses import dataclass, field
from functools import cached_property

import msgspec
from django.db import transaction

from games.coach.contract import Grader, Mark, Summary
from games.coach.graders import GRADERS
from games.engine.table import Table
from games.matches import records
from games.models import Match, Puzzle, Report, Seat

#: The CPU time that one page view may spend on grading. Whatever is left waits for the next.
SECONDS_A_PAGE = 0.5
PUZZLES_A_MATCH = 3


@dataclass(frozen=True)
class Budget:
    """An allowance of this thread's CPU time, so that a busy machine does not shorten it."""

    seconds: float = field(default_factory=lambda: SECONDS_A_PAGE)
    began: float = field(default_factory=time.thread_time)

    @property
    def is_spent(self) -> bool:
        return time.thread_time() - self.began >= self.seconds


@dataclass
class Grading:
    """One request's work on an ended match whose game has a grader."""

    match: Match
    budget: Budget = field(default_factory=Budget)

    @property
    def grader(self) -> Grader:
        return GRADERS[self.match.game]

    @cached_property
    def tables(self) -> list[Table]:
        return records.tables(self.match)

    def report(self, seat: Seat) -> Report | None:
        """Return the seat's whole report, or None if there is more to do: ask again.

        Each call gets at least one decision further, unless the game is still being solved.
        """
        if not self.grader.is_ready(self.match.variant):
            return None
        stored = Report.objects.filter(seat=seat, edition=self.grader.edition).first()
        if stored and stored.complete:
            return stored
        marks = marks_of(stored) if stored else []
        for mark in self.grader.marks(self.tables, seat.number, marks[-1].step if marks else 0):
            marks.append(mark)
            if self.budget.is_spent:
                _store(self._draft(seat, marks))
                return None
        return self._finish(seat, marks)

    def _draft(self, seat: Seat, marks: list[Mark]) -> Report:
        return Report(seat=seat, edition=self.grader.edition, marks=msgspec.to_builtins(marks))

    def _finish(self, seat: Seat, marks: list[Mark]) -> Report:
        summary = self.grader.summary(self.tables, seat.number, marks)
        own = [mark for mark in marks if not mark.automatic]
        report = self._draft(seat, marks)
        report.complete, report.luck, report.habits = True, summary.luck, summary.habits
        report.decisions, report.cost = len(own), sum(mark.cost for mark in own)
        _store_whole(report, summary, self._puzzles(seat, own) if seat.player_id else [])
        return report

    def _puzzles(self, seat: Seat, own: list[Mark]) -> list[Puzzle]:
        return [
            Puzzle(
                seat=seat,
                step=mark.step,
                cost=mark.cost,
                position=self.grader.position(self.tables[mark.step - 1]).dump(),
            )
            for mark in sorted(own, key=lambda mark: -mark.cost)[:PUZZLES_A_MATCH]
            if mark.cost >= self.grader.smallest_puzzle
        ]


def marks_of(report: Report) -> list[Mark]:
    return msgspec.convert(report.marks, list[Mark])


@transaction.atomic
def _store(report: Report) -> None:
    """Write the report, unless another request has finished it meanwhile."""
    Report.objects.bulk_create([report], ignore_conflicts=True)
    names = ("edition", "marks", "complete", "decisions", "cost", "luck", "habits")
    unfinished = Report.objects.exclude(edition=report.edition, complete=True)
    unfinished.filter(pk=report.pk).update(**{name: getattr(report, name) for name in names})


@transaction.atomic
def _store_whole(report: Report, summary: Summary, puzzles: list[Puzzle]) -> None:
    """Write the report. Only a seat's first grading makes its puzzles."""
    seat = Seat.objects.filter(pk=report.seat.pk)
    if seat.filter(mistakes=None).update(mistakes=summary.mistakes):
        Puzzle.objects.bulk_create(puzzles)
    else:
        seat.update(mistakes=summary.mistakes)
    report.seat.mistakes = summary.mistakes
    _store(report)
