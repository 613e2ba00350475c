"""Dresses a table in what its players wear."""

from django.http import HttpRequest

from cosmetics import stylesheets, wardrobe
from cosmetics.looks import Kind
from games.matches import access
from games.models import Match


def stylesheet(request: HttpRequest, match: Match) -> str:
    """Link the table's looks for this viewer, or return nothing if nobody there wears any."""
    return stylesheets.link_to_table(dressing(match, request.user.pk))


def dressing(match: Match, viewer_id: int | None) -> stylesheets.Dressing:
    """A table has one felt: a seated viewer's own, or else that of the first seat to wear one."""
    seats = {seat.player_id: seat.number for seat in access.seats_at(match.pk) if seat.player_id}
    worn = wardrobe.outfits(seats)
    outfits = {seat: worn[player_id] for player_id, seat in seats.items()}
    own_seat = seats.get(viewer_id or 0)
    in_turn = sorted(outfits, key=lambda seat: seat != own_seat)
    felts = (outfits[seat][Kind.FELT] for seat in in_turn if Kind.FELT in outfits[seat])
    # A venue of the Tour is known by its felt.
    felt = None if match.policy.staged else next(felts, None)
    return stylesheets.Dressing(outfits, own_seat, felt)
