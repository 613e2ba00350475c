"""Solo Dice solved exactly, by backward induction over the filled boxes and the upper total.

Nothing else on a card bears on the points to come. The filled boxes are a bit mask, and an upper
total stops at the bonus's threshold.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from hashlib import sha256

import numpy as np

from games.engine.contract import Faces, Floats
from games.engine.dice import rules, scoring, turn
from games.engine.dice.scoring import BOXES, UPPER_FACES, Box, Card
from games.engine.dice.turn import Advice

BITS = {box: 1 << place for place, box in enumerate(BOXES)}
FULL = sum(BITS.values())
#: Positions worked out side by side: enough to keep numpy busy, few enough to stay in the cache.
BATCH = 128

Flags = np.typing.NDArray[np.bool]
Numbers = np.typing.NDArray[np.int64]


class ImpossibleCard(ValueError):
    """No dice could have given these upper boxes their total."""


@dataclass(frozen=True, eq=False)
class Solution:
    #: The points to come, bonus included, by mask and upper total. NaN where no card can be.
    table: Floats

    def expected(self, card: Card) -> float:
        """The final total under best play, at the start of a turn. Raises ImpossibleCard."""
        return sum(card.values()) + float(self.table[self._locate(card)])

    def advise(self, card: Card, dice: Faces, rolls_left: int) -> list[Advice]:
        """Every distinct legal move with its final total, best first. Raises ImpossibleCard."""
        mask, upper = self._locate(card)
        so_far = sum(card.values())
        boxes = {
            box: so_far + points + self.table[mask | BITS[box]][_upper_after(upper, box, points)]
            for box, points in turn.points(scoring.has_joker(card)).items()
            if box not in card
        }
        return turn.rank(card, dice, rolls_left, boxes)

    def _locate(self, card: Card) -> tuple[int, int]:
        mask, upper = sum(BITS[box] for box in card), scoring.upper_total(card)
        place = mask, min(upper, scoring.BONUS_THRESHOLD)
        if upper < 0 or np.isnan(self.table[place]):
            raise ImpossibleCard(f"These upper boxes cannot add up to {upper}.")
        return place


def solve(*, jokers: bool = True) -> Solution:
    """Without jokers this is a game whose value others have published, which checks the method."""
    table = np.full((FULL + 1, scoring.BONUS_THRESHOLD + 1), np.nan)
    reachable, has_joker = _reachable(), _jokers() & jokers
    table[FULL] = np.where(reachable[FULL], 0, np.nan)
    table[FULL, -1] = scoring.BONUS
    for joker, masks, uppers in _batches(reachable, has_joker):
        table[masks, uppers] = turn.opening_worth(_finals(table, masks, uppers, joker))
    return Solution(table)


def fingerprint() -> bytes:
    """Changes with anything in the rules that the solution depends on."""
    terms = (scoring.BONUS, scoring.BONUS_THRESHOLD, rules.ROLLS_A_TURN, BITS, UPPER_FACES)
    sheets = [scoring.scores(roll, joker=joker) for joker in (False, True) for roll in turn.ROLLS]
    return sha256(repr((terms, sheets)).encode() + _jokers().tobytes()).digest()


def _upper_after(upper: int | Numbers, box: Box, points: Numbers) -> int | Numbers:
    return np.minimum(upper + points, scoring.BONUS_THRESHOLD) if box in UPPER_FACES else upper


def _finals(table: Floats, masks: Numbers, uppers: Numbers, joker: bool) -> Floats:
    """For each roll and position, the worth of the best box. A box has few distinct scores."""
    best = np.zeros((len(turn.ROLLS), len(masks)))
    for box, points in turn.points(joker).items():
        empty = masks & BITS[box] == 0
        if empty.any():
            scores = np.arange(points.max() + 1)[:, None]
            worth = scores + table[masks | BITS[box], _upper_after(uppers, box, scores)]
            np.maximum(best, np.where(empty, worth, 0).take(points, axis=0), out=best)
    return best


def _batches(reachable: Flags, has_joker: Flags) -> Iterator[tuple[bool, Numbers, Numbers]]:
    """Fuller cards first, since each position depends on those with one more box filled."""
    filled = np.bitwise_count(np.arange(FULL + 1))
    for count in reversed(range(len(BOXES))):
        for joker in (False, True):
            chosen = (filled == count) & (has_joker == joker)
            masks, uppers = np.nonzero(reachable & chosen[:, None])
            for start in range(0, len(masks), BATCH):
                yield joker, masks[start : start + BATCH], uppers[start : start + BATCH]


def _reachable() -> Flags:
    """Which upper totals each mask can have. Each box doubles the masks that are known."""
    reachable: Flags = np.arange(scoring.BONUS_THRESHOLD + 1)[None] == 0
    for box, points in turn.points(False).items():
        masks, uppers = np.nonzero(reachable)
        with_box = np.zeros_like(reachable)
        with_box[masks, _upper_after(uppers, box, np.unique(points)[:, None])] = True
        reachable = np.concatenate([reachable, with_box])
    return reachable


def _jokers() -> Flags:
    cards = ({box: 0 for box, bit in BITS.items() if mask & bit} for mask in range(FULL + 1))
    return np.array([scoring.has_joker(card) for card in cards])
