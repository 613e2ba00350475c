"""What this app holds about a player. See `accounts.holdings`."""

from accounts.holdings import Holding, delete, fields
from progress.achievements import earning
from progress.models import DailyGoal, EarnedAchievement, FeatTotals, StageWin, TourRound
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
    Holding(DailyGoal, download={"goals": fields("day", "key", "count")}, on_deletion=delete),
    Holding(
        FeatTotals,
        download={"feats": fields("counts")},
        on_deletion=delete,
        on_hand_over=earning.hand_over_totals,
    ),
    Holding(
        EarnedAchievement, download={"achievements": fields("key", "earned_at")}, on_deletion=delete
    ),
]
