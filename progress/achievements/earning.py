"""Adds up each player's feats, and awards the achievements that they reach."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime

from django.utils import timezone

from accounts.holdings import Rows
from accounts.models import Player
from cosmetics import wardrobe
from economy import wallets
from games.models import Match
from progress import feats, moments
from progress.achievements.catalogue import ACHIEVEMENTS, Achievement
from progress.models import EarnedAchievement, FeatTotals


@dataclass(frozen=True)
class Standing:
    """How far one player has got with one achievement."""

    achievement: Achievement
    count: int
    earned_at: datetime | None


def of(player_id: int) -> list[Standing]:
    counts = FeatTotals.objects.filter(player=player_id).values_list("counts", flat=True).first()
    earned = dict(
        EarnedAchievement.objects.filter(player=player_id).values_list("key", "earned_at")
    )
    return [
        Standing(each, min((counts or {}).get(each.feat, 0), each.needed), earned.get(each.key))
        for each in ACHIEVEMENTS
    ]


def record_matches(matches: list[Match]) -> None:
    """Count the matches' feats. A player's wallet is the lock on their totals."""
    done = [(match, feats.by_player(match)) for match in matches]
    wallets.lock(*(player_id for _match, players in done for player_id in players))
    for match, players in done:
        for player_id, counts in players.items():
            for earned in _add(player_id, counts, match.ended_at or timezone.now()):
                moments.tell(player_id, match, achievement=earned.key)


def hand_over_totals(totals: Rows, heir: Player) -> None:
    """Add a guest's feats to the heir's, who so earns all that the guest had, and perhaps more."""
    wallets.lock(heir.pk)
    for counts in totals.values_list("counts", flat=True):
        _add(heir.pk, Counter(counts), timezone.now())


def _add(player_id: int, counts: Counter[str], at: datetime) -> list[Achievement]:
    """Add to a player's totals, and return the achievements that this earns."""
    totals, _created = FeatTotals.objects.get_or_create(player_id=player_id)
    before = Counter(totals.counts)
    totals.counts = after = before + counts
    totals.save()
    reached = [each for each in ACHIEVEMENTS if before[each.feat] < each.needed <= after[each.feat]]
    for each in reached:
        EarnedAchievement.objects.create(player_id=player_id, key=each.key, earned_at=at)
        wardrobe.grant_for(player_id, f"achievement:{each.key}")
    return reached
