"""The rows of progress, in a module for each part."""

from progress.models.achievements import EarnedAchievement, FeatTotals
from progress.models.goals import DailyGoal
from progress.models.tour import StageWin, TourRound

__all__ = ["DailyGoal", "EarnedAchievement", "FeatTotals", "StageWin", "TourRound"]
