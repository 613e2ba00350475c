"""Everything that the hall holds about a player, less what the rules still keep secret."""

from dataclasses import asdict
from typing import Any

from allauth.account.models import EmailAddress

from accounts.models import Player
from economy import history, wallets
from games.lobby import commitments
from games.models import Seat

FORMAT = 1


def everything_about(player: Player) -> dict[str, Any]:
    seats = player.seats.select_related("match").prefetch_related("match__moves").order_by("pk")
    return {
        "format": FORMAT,
        "name": player.username,
        "joined": player.date_joined,
        "last_login": player.last_login,
        "suspended_until": player.suspended_until,
        "email": player.email,
        "email_addresses": list(
            EmailAddress.objects.filter(user=player).values("email", "verified")
        ),
        "tokens": list(player.tokens.values("label", "created_at")),
        "next_commitment": commitments.next_commitment(player.pk),
        "wallet": asdict(wallets.purse(player.pk)),
        "ratings": list(player.ratings.values("game", "mu", "sigma", "matches")),
        "leaderboards": dict(player.standings.values_list("board", "value")),
        "ledger": [entry.as_data() for entry in history.everything(player.pk)],
        "purchases": list(player.purchases.values("id", "item", "quantity", "price", "created_at")),
        "matches": [_match(seat) for seat in seats.iterator(chunk_size=100)],
        "staff_actions": list(
            player.staff_actions.values("deed", "detail", "reason", "created_at")
        ),
    }


def _match(seat: Seat) -> dict[str, Any]:
    match = seat.match
    return {
        **{name: getattr(match, name) for name in ("id", "game", "mode", "status", "stake")},
        **{
            name: getattr(seat, name)
            for name in ("seed", "set_aside", "verdict", "points", "score", "rating", "mistakes")
        },
        "seat": seat.number,
        "started": match.created_at,
        "ended": match.ended_at,
        "commitment": match.commitment,
        "secret": match.published_secret,
        "moves": [
            {"seat": move.seat, "automatic": move.automatic, **move.record}
            for move in match.moves.all()
        ],
    }
