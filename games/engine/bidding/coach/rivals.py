"""How the coach expects rivals to play, and so what it reads into their bids."""

from functools import reduce

from games.engine.bidding.reading import Reading
from games.engine.bidding.view import BiddingView


def read(view: BiddingView) -> Reading:
    """What this round's bids suggest. Earlier rounds are left out, as they are from a puzzle."""
    return reduce(Reading.after, view.bids, Reading.opening(view.auction.before(0)))
