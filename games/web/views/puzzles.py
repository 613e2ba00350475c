"""The player's own worst decisions in Dice, to try again."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.views import PlayerRequest
from games.coach import grades, puzzles
from games.coach.contract import NEGLIGIBLE
from games.engine.dice import notation, scoring
from games.engine.dice.review import Decision
from games.engine.dice.rules import POSITIONS, Move
from games.engine.errors import RuleError
from games.matches import play
from games.models import Puzzle
from games.web.coaches.dice import in_words, verdict
from games.web.presenters.dice_pieces import BOX_NAMES
from games.web.views.choices import rules_context


@never_cache
@login_required
def worst_first(request: PlayerRequest) -> HttpResponse:
    grades.catch_up(request.user.pk)
    if puzzle := puzzles.unsolved(request.user.pk).first():
        return redirect("puzzle", puzzle.pk)
    return render(request, "games/puzzle.html")


@never_cache
@login_required
def puzzle_page(request: PlayerRequest, puzzle_id: int) -> HttpResponse:
    puzzle = get_object_or_404(puzzles.of(request.user.pk), pk=puzzle_id)
    position = puzzles.position_of(puzzle)
    game = puzzle.seat.match.variant
    offers = game.view(position.state, 0).options
    context = {
        "puzzle": puzzle,
        "position": position,
        **rules_context(game),
        "upper_total": scoring.upper_total(position.card),
        "boxes": [
            (box, name, position.card.get(box), offers.get(box)) for box, name in BOX_NAMES.items()
        ],
        "held": request.POST.getlist("hold"),
        **(_mark(puzzle, request.POST) if request.method == "POST" else {}),
        "others": puzzles.unsolved(request.user.pk).exclude(pk=puzzle.pk),
    }
    return render(request, "games/puzzle.html", context)


def _mark(puzzle: Puzzle, form: QueryDict) -> dict[str, Any]:
    warming_up = {"answer": _("The coach is still warming up. Ask again in a few seconds.")}
    position = puzzles.position_of(puzzle)
    if "reveal" in form:
        if (best := puzzles.reveal(puzzle)) is None:
            return warming_up
        sentence = _("The best move is %(best)s.") % {"best": in_words(best, position)}
        return {"answer": sentence, "over": True}
    try:
        decision = puzzles.answer(puzzle, _move(form))
    except RuleError as error:
        return {"answer": play.refusal_for(error).message}
    if not isinstance(decision, Decision):
        return warming_up
    if decision.cost < NEGLIGIBLE:
        return {"answer": verdict(decision), "over": True}
    words = {
        "chosen": in_words(decision.chosen.move, position),
        "cost": number_format(f"{decision.cost:.1f}"),
    }
    return {"answer": _("Not yet: %(chosen)s gives up %(cost)s points. Try another move.") % words}


def _move(form: QueryDict) -> Move:
    if "category" in form:
        return notation.read_move(
            {"type": "score", "category": form["category"], "confirm_zero": True}
        )
    hold = [position for position in POSITIONS if str(position) in form.getlist("hold")]
    return notation.read_move({"type": "roll", "hold": hold})
