"""What this app holds about a player. See `accounts.holdings`."""

from accounts.holdings import Holding

HOLDINGS: list[Holding] = []
