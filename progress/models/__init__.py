"""The rows of progress, in a module for each part."""

from progress.models.tour import StageWin, TourRound

__all__ = ["StageWin", "TourRound"]
