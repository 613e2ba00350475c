"""What a hand is worth toward a bid."""

from dataclasses import dataclass

from games.engine.contract import Faces

HAND_SIZE = 5
WILD = 1


@dataclass(frozen=True)
class Counting:
    """How the dice are counted toward one bid."""

    face: int
    #: Whether ones count too. It is never set for a bid on ones.
    wild: bool
    #: Whether a hand of different faces counts for nothing, and one that all counts for more.
    special_hands: bool = False

    def marks(self, hand: Faces) -> tuple[bool, ...]:
        """For each die of the hand, whether it counts."""
        if self.special_hands and len(set(hand)) == HAND_SIZE:
            return (False,) * HAND_SIZE
        return tuple(die == self.face or (self.wild and die == WILD) for die in hand)

    def worth(self, hand: Faces) -> int:
        counted = sum(self.marks(hand))
        if self.special_hands and counted == HAND_SIZE:
            return counted + (2 if len(set(hand)) == 1 else 1)
        return counted
