"""The evening's score. It is counted from the seats, so it is right as soon as a result is."""

from collections import Counter
from collections.abc import Iterable

from games.models import Seat, Status, Verdict
from rooms.models import Member, Room

#: By a player's id, or a bot's name.
Wins = Counter[int | str]


def wins(room: Room) -> Wins:
    """Count the outright wins of the present series. A draw is nobody's."""
    won = Seat.objects.filter(
        match__in_room__room=room,
        match__in_room__series=room.series,
        match__status=Status.FINISHED,
        verdict=Verdict.WON,
    )
    return Counter(player or bot for player, bot in won.values_list("player", "bot_name"))


def is_decided(room: Room, won: Wins, members: Iterable[Member]) -> bool:
    """Return whether a member has the wins that end the series."""
    return bool(room.first_to) and any(won[each.player_id] >= room.first_to for each in members)
