"""Takes a player out of the hall."""

from django.dispatch import Signal

from accounts import push
from games.engine.commands import Leave
from games.matches import play
from games.models import Seat

#: Sent with `player_id`, inside the transaction that suspends or deletes a player.
on_departure = Signal()


def leave_everything(player_id: int) -> None:
    """Make the player leave every match and waiting table.

    The caller holds the lock on the player, so no new match can start meanwhile.
    """
    seats = Seat.objects.filter(player=player_id, playing=True).order_by("match_id")
    # Matches are locked before accounts everywhere, so take them all before any is settled.
    for seat in seats:
        play.lock(seat.match_id)
    # Read again: a host may have given one of these seats to somebody else meanwhile.
    for seat in seats.all():
        play.submit(seat.match_id, seat.number, None, Leave())
    on_departure.send(Seat, player_id=player_id)
    push.recheck_sockets(player_id)
