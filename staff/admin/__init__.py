"""Importing these modules registers their pages."""

from staff.admin import log, matches, players

__all__ = ["log", "matches", "players"]
