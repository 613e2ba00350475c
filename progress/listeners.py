"""What moves a player on once their matches have ended. See `games.events`."""

from games import events
from progress.tour import wins

events.on_match_ended("progress.tour", prepare=wins.prepare)(wins.record_matches)
