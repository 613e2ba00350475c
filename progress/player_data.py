"""What this app holds about a player. See `accounts.holdings`."""

from accounts.holdings import Holding, delete, fields
from progress.models import StageWin, TourRound
from progress.tour import wins

HOLDINGS = [
    Holding(
        TourRound,
        path="seat__player",
        download={"tour_rounds": fields("seat__match", "stage", "series")},
        on_deletion=delete,
    ),
    Holding(
        StageWin,
        download={"tour": fields("stage", "stars", "won_at")},
        on_deletion=delete,
        on_hand_over=wins.hand_over,
    ),
]
