"""What an outcome is worth to each seat."""

from collections.abc import Sequence

from games.engine.contract import Outcome


def net_changes(outcome: Outcome, set_aside: Sequence[int]) -> list[int]:
    """Losers pay what they set aside, and the winners share it; the first gets the remainder.

    A seat that set aside less than the stake can lose no more than that, but wins in full.
    """
    changes = [0] * len(set_aside)
    for seat in outcome.losers:
        changes[seat] = -set_aside[seat]
    if outcome.winners:
        share, remainder = divmod(-sum(changes), len(outcome.winners))
        for seat in outcome.winners:
            changes[seat] = share
        changes[outcome.winners[0]] += remainder
    return changes
