"""Rooms: groups that last, join by a code, and play match after match."""
