"""Importing these modules registers their pages."""

from staff.admin import door, log, matches, players, reports

__all__ = ["door", "log", "matches", "players", "reports"]
