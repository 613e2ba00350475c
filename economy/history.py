"""A player's side of the ledger."""

from dataclasses import dataclass

from django.db.models import Q, QuerySet

from economy.amounts import signed
from economy.models import Account, Transfer

PAGE_SIZE = 30


@dataclass(frozen=True)
class Entry:
    transfer: Transfer
    #: Negative when the player paid.
    change: int

    @property
    def signed_change(self) -> str:
        return signed(self.change)


@dataclass(frozen=True)
class Page:
    entries: list[Entry]
    #: The `before` that gives the next page, if there is one.
    older: int | None


def page(player_id: int, *, before: int | None = None, size: int = PAGE_SIZE) -> Page:
    """Newest first. Paging by id keeps a page steady while new transfers arrive."""
    accounts = _accounts(player_id)
    transfers = _transfers(accounts).filter(Q(pk__lt=before) if before else Q())
    entries = [_entry(transfer, accounts) for transfer in transfers[: size + 1]]
    return Page(entries[:size], entries[size - 1].transfer.pk if len(entries) > size else None)


def _accounts(player_id: int) -> list[int]:
    return list(Account.objects.filter(player=player_id).values_list("pk", flat=True))


def _transfers(accounts: list[int]) -> QuerySet[Transfer]:
    return Transfer.objects.filter(Q(source__in=accounts) | Q(target__in=accounts)).order_by("-pk")


def _entry(transfer: Transfer, accounts: list[int]) -> Entry:
    return Entry(transfer, transfer.amount if transfer.target_id in accounts else -transfer.amount)
