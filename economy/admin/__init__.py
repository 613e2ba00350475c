"""Importing these modules registers their pages."""

from economy.admin import items, transfers

__all__ = ["items", "transfers"]
