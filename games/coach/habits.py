"""What a player's latest graded matches say about how they play."""

from collections import Counter
from dataclasses import dataclass, fields

from games.coach import grades
from games.engine.bidding.coach.style import Tally
from games.engine.contract import HALL_RULES
from games.engine.dice.game import DICE
from games.engine.dice.scoring import BOXES, Box

COSTLIEST_BOXES = 3
#: A box that loses less than this on an average card is not worth naming.
LEAST_LOSS = 0.05


@dataclass(frozen=True)
class DiceHabits:
    cards: int
    average: float
    bonus_rate: float
    #: The boxes whose turns lose most, with the score that they lose on an average card.
    costliest: list[tuple[Box, float]]


def at_dice(player_id: int) -> DiceHabits | None:
    """Return the habits of the player's full cards, if they have any."""
    counts = _counts(player_id, DICE.key)
    if not (cards := counts["cards"]):
        return None
    losses = sorted(((box, counts[box] / cards) for box in BOXES), key=lambda each: -each[1])
    costliest = [each for each in losses[:COSTLIEST_BOXES] if each[1] >= LEAST_LOSS]
    return DiceHabits(cards, counts["score"] / cards, counts["bonuses"] / cards, costliest)


def at_bidding(player_id: int, game: str) -> Tally:
    counts = _counts(player_id, game)
    return Tally(**{field.name: counts[field.name] for field in fields(Tally)})


def _counts(player_id: int, game: str) -> Counter[str]:
    """Add up the latest matches. Only those under the hall's rules count, as on the boards."""
    latest = grades.finished(player_id, [game])[: grades.CHARTED]
    counts = Counter[str]()
    for rules, complete, habits in latest.values_list(
        "match__rules", "report__complete", "report__habits"
    ):
        if complete and rules == HALL_RULES:
            counts.update(habits)
    return counts
