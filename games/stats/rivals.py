"""A player's record against each person whom they have met."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass

from django.db.models import Exists, OuterRef

from accounts.models import Player
from games.models import Seat, Verdict

#: These bound the page's work and its length.
LATEST_MATCHES = 500
MOST_LISTED = 50
#: At a table of several, a seat that neither won nor lost did better than one that lost.
MERIT = {Verdict.WON: 2, Verdict.DREW: 2, Verdict.NEITHER: 1, Verdict.LOST: 0}


@dataclass(frozen=True)
class Record:
    """In how many of their matches the player did better than the rival, as well, and worse."""

    name: str
    ahead: int
    level: int
    behind: int
    mark: str = ""


def of(player_id: int, among: Collection[int] | None = None) -> list[Record]:
    """Return the records of the latest matches among people, the most often met first."""
    seats = Seat.objects.exclude(verdict="")
    rivals = seats.filter(player__is_active=True, player__is_guest=False).exclude(player=player_id)
    rivals = rivals if among is None else rivals.filter(player__in=among)
    shared = seats.filter(Exists(rivals.filter(match=OuterRef("match"))), player=player_id)
    own = dict(shared.order_by("-pk").values_list("match", "verdict")[:LATEST_MATCHES])
    counts: dict[int, Counter[int]] = defaultdict(Counter)
    met = rivals.filter(match__in=own).values_list("match", "player", "verdict")
    for match, rival, verdict in met:
        mine, theirs = MERIT[Verdict(own[match])], MERIT[Verdict(verdict)]
        counts[rival][(mine > theirs) - (mine < theirs)] += 1
    players = Player.objects.filter(pk__in=counts)
    ordered = sorted(players, key=lambda each: (-counts[each.pk].total(), each.username))
    listed = ordered[:MOST_LISTED] if among is None else ordered
    return [_record(rival, counts[rival.pk]) for rival in listed]


def _record(rival: Player, counts: Counter[int]) -> Record:
    return Record(rival.username, counts[1], counts[0], counts[-1], rival.mark)
