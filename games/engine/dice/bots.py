"""A bot that looks one roll ahead, and rates a box by how far the dice beat its usual yield."""

from collections import Counter
from functools import cache
from itertools import combinations_with_replacement, product
from random import Random

from games.engine.contract import FACES, Faces
from games.engine.dice import scoring
from games.engine.dice.rules import POSITIONS, Move, Roll
from games.engine.dice.scoring import UPPER_FACES, Box, Card
from games.engine.dice.view import HOLDS, View, fill

#: Roughly what keeping each box for later is worth.
PAR = dict(zip(Box, (2, 5, 8, 11, 14, 17, 19, 12, 18, 25, 27, 13, 22), strict=True))
#: Three of each face make the bonus, so an upper box above or below that counts for more.
BONUS_PULL = 0.7


def choose(view: View, chance: Random) -> Move:
    if not view.dice:
        return Roll()
    box = max(view.options, key=lambda box: _merit(view.card, box, view.options[box]))
    if not view.rolls_left:
        return fill(view, box)
    merits = _merit_of_every_roll(view.card)
    prospects = {hold: _prospect(view.dice, hold, merits) for hold in HOLDS}
    hold = max(prospects, key=prospects.__getitem__)
    return Roll(hold) if prospects[hold] > merits[tuple(sorted(view.dice))] else fill(view, box)


def _merit(card: Card, box: Box, points: int) -> float:
    merit: float = points - PAR[box]
    if box in UPPER_FACES and not scoring.bonus(card):
        merit += BONUS_PULL * (points - 3 * UPPER_FACES[box])
    return merit


def _merit_of_every_roll(card: Card) -> dict[Faces, float]:
    empty = [box for box in Box if box not in card]
    merit = cache(lambda box, points: _merit(card, box, points))
    return {
        dice: max(merit(box, scores[box]) for box in empty)
        for dice, scores in _score_sheet(scoring.has_joker(card)).items()
    }


def _prospect(dice: Faces, hold: tuple[int, ...], merits: dict[Faces, float]) -> float:
    kept = tuple(sorted(dice[position] for position in hold))
    return sum(merits[result] * odds for result, odds in _results(kept))


@cache
def _score_sheet(joker: bool) -> dict[Faces, dict[Box, int]]:
    rolls = combinations_with_replacement(FACES, len(POSITIONS))
    return {dice: scoring.scores(dice, joker=joker) for dice in rolls}


@cache
def _results(kept: Faces) -> list[tuple[Faces, float]]:
    throws = product(FACES, repeat=len(POSITIONS) - len(kept))
    ways = Counter(tuple(sorted(kept + throw)) for throw in throws)
    return [(dice, count / ways.total()) for dice, count in ways.items()]
