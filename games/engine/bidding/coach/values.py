"""What every raise is worth to the seat to move, all worked out at once.

A raise that is challenged wins or loses by whether it is true. What it is worth otherwise is an
estimate: at two seats from the best answer to each reply, and at more from a rule of thumb.
"""

from functools import lru_cache

import numpy as np

from games.engine.bidding.coach import rivals, sound
from games.engine.bidding.coach.features import (
    BEYOND,
    WORTHS,
    chances_of,
    ladder_at,
    worths_by_kind,
)
from games.engine.bidding.coach.lookahead import lookahead_from
from games.engine.bidding.counting import Counting
from games.engine.bidding.hands import Counts
from games.engine.bidding.pricing import Position
from games.engine.bidding.view import BiddingView
from games.engine.contract import Floats

#: A raise is followed into the replies if it has this chance, to the seat or to an onlooker.
PLAUSIBLE = 0.2
#: In Dudo at three seats or more, the part of a won challenge that being let pass is worth.
BYSTANDING = 0.5


class Values:
    """Each array is by the kind of a bid, in the order of `Auction.kinds`, and its quantity."""

    def __init__(self, view: BiddingView) -> None:
        self.auction = auction = view.auction
        self.reading = rivals.read(view)
        self.position = Position.of(view, self.reading)
        self.ladder = ladder = ladder_at(auction, view.played_for_dice)
        self.held = np.array([each.worth(self.position.hand) for each in ladder.countings])
        self._rival, rest, quantities = ladder.next_seat, ladder.rest, ladder.quantities
        passed = BYSTANDING * self.position.win if rest and view.played_for_dice else 0

        needed = (quantities - self.held[:, None])[:, :, None] - WORTHS
        #: Also by the worth of the next seat's hand, the chance that the bid is true.
        self._truths = chances_of(self._reach(rest), needed)
        theirs = self._worths(self._rival)[:, None, :]
        odds = sound.odds_of_a_call(ladder)
        doubted = theirs * odds / (1 + odds)
        self.legal = (quantities >= ladder.least) & (quantities <= auction.dice)
        self.true = np.minimum((theirs * self._truths).sum(axis=2), 1)
        self.challenged = doubted.sum(axis=2)
        self.value = (doubted * self._payoff(self._truths)).sum(axis=2)
        self.value += (1 - self.challenged) * passed
        if not rest:
            plausible = np.maximum(self.true, ladder.believed[:, : auction.dice + 2]) >= PLAUSIBLE
            self._examine(*np.nonzero(self.legal & plausible))

    def _examine(self, rows: Counts, quantities: Counts) -> None:
        """At two seats, value these raises again, from what each hand of the rival's replies."""
        if raises := list(zip(rows.tolist(), quantities.tolist(), strict=True)):
            called, answered = lookahead_from(self.reading).of(raises, self.position.hand)
            if_called = called * self._payoff(self._truths[rows, quantities])
            self.challenged[rows, quantities] = called.sum(axis=1)
            self.value[rows, quantities] = if_called.sum(axis=1) + answered

    def _payoff(self, true: Floats) -> Floats:
        """What a bid with this chance wins if it is challenged."""
        return true * self.position.win - (1 - true)

    def _worths(self, seat: int) -> Floats:
        """By kind, the chance of each worth of the seat's hand."""
        is_worth = _is_worth(self.auction.dice_left[seat], self.ladder.countings)
        return np.reshape(self.reading.hands(seat) @ is_worth, (-1, len(WORTHS)))

    def _reach(self, seats: list[int]) -> Floats:
        """By kind, the chance that these seats' hands together reach each count."""
        if not seats:
            return np.eye(1, BEYOND).repeat(len(self.held), axis=0)
        each = np.reshape([self._worths(seat) for seat in seats], (-1, len(self.held), len(WORTHS)))
        # A product of spectra convolves every seat and kind in one step.
        counts = np.fft.irfft(np.fft.rfft(each, BEYOND).prod(axis=0))
        return np.asarray(np.abs(counts[:, ::-1].cumsum(axis=1)[:, ::-1].round(12)))


@lru_cache(maxsize=32)
def _is_worth(size: int, countings: tuple[Counting, ...]) -> Floats:
    """By hand, and then by kind and worth together, 1 if the hand is worth that."""
    worths = worths_by_kind(size, countings).T
    return np.asarray(worths[:, :, None] == WORTHS, float).reshape(len(worths), -1)
