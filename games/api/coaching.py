"""The coach's hint during practice, and its review of an ended match."""

from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _
from ninja import Router
from pydantic import BaseModel, Field

from accounts.refusals import Code, Refusal
from games.api.callers import ApiRequest, answering
from games.coach import hints, lessons
from games.coach.contract import Grader, Mark
from games.coach.graders import GRADERS
from games.coach.reports import Budget, Grading, marks_of
from games.matches import access
from games.models import Match, Seat

router = Router(tags=["coach"])

#: More than a page has, since a review here covers every seat and cannot come in pieces.
SECONDS_A_CALL = 5.0


class HintOut(BaseModel):
    moves: list[dict[str, Any]] = Field(description="Each move's fields and `value`, best first.")


class DecisionOut(BaseModel):
    seat: int
    step: int = Field(description="The number of the move in the match's record, from 1.")
    automatic: bool
    played: dict[str, Any]
    best: dict[str, Any]
    cost: float = Field(description="In points, stakes or dice, by the game. Never negative.")
    exact: bool = Field(description="Whether `cost` is exact. If not, it is an estimate.")


class LessonOut(BaseModel):
    decision: int = Field(description="An index into `decisions`.")
    text: str


class ReviewOut(BaseModel):
    decisions: list[DecisionOut]
    lessons: list[LessonOut] = Field(description="The caller's own, worst first.")


@router.get("/matches/{match_id}/hint", response=answering(HintOut))
def hint(request: ApiRequest, match_id: UUID) -> dict[str, Any]:
    """Every distinct legal move with its value, best first: in practice, on the caller's turn."""
    match, seat = hints.seat_in_practice(request.auth.pk, match_id)
    table, grader = match.table, _grader(match)
    if table.turn != seat:
        raise Refusal(Code.NOT_YOUR_TURN, _("Ask when it is your move."))
    moves = grader.hint(table.game, table.game.view(table.state, seat))
    return {"moves": [move | {"value": round(value, 4)} for move, value in moves]}


@router.get("/matches/{match_id}/review", response=answering(ReviewOut))
def review(request: ApiRequest, match_id: UUID) -> dict[str, Any]:
    """Every decision of an ended match beside the best one, and the caller's lessons."""
    match = access.ended_match_for(request.auth.pk, match_id)
    grader, grading = _grader(match), Grading(match, Budget(SECONDS_A_CALL))
    marks = {seat: _marks(grading, seat) for seat in match.seats.all()}
    decisions = [_decision(seat, mark) for seat in marks for mark in marks[seat]]
    decisions.sort(key=lambda decision: decision["step"])
    index = {decision["step"]: at for at, decision in enumerate(decisions)}
    own = next((marks[seat] for seat in marks if seat.player_id == request.auth.pk), [])
    return {
        "decisions": decisions,
        "lessons": [
            {"decision": index[mark.step], "text": _lesson(grading, mark)}
            for mark in lessons.choose(own, grader)
        ],
    }


def _grader(match: Match) -> Grader:
    if (grader := GRADERS.get(match.game)) is None:
        raise Refusal(Code.NOT_FOUND, _("The coach does not know this game."))
    if not grader.is_ready(match.variant):
        message = _("The coach is still warming up. Ask again in a few seconds.")
        raise Refusal(Code.RATE_LIMITED, message)
    return grader


def _marks(grading: Grading, seat: Seat) -> list[Mark]:
    if (report := grading.report(seat)) is None:
        message = _("The coach is still reading this long match. Ask again.")
        raise Refusal(Code.RATE_LIMITED, message)
    return marks_of(report)


def _decision(seat: Seat, mark: Mark) -> dict[str, Any]:
    return vars(mark) | {"seat": seat.number, "cost": round(mark.cost, 4)}


def _lesson(grading: Grading, mark: Mark) -> str:
    table, grader = grading.tables[mark.step - 1], grading.grader
    return f"{grader.verdict(table, mark)} {grader.reason(table, mark)}"
