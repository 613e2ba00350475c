"""The only code that moves points or items."""

from collections.abc import Iterable
from uuid import UUID

from django.db import transaction
from django.db.models import F, Q
from django.utils.translation import gettext as _

from accounts import push
from accounts.refusals import Code, Refusal
from economy.amounts import grouped
from economy.models import Account, Asset, Holder, Purchase, Reason, Transfer


def house(asset: str = Asset.POINTS) -> Account:
    return Account.objects.get(holder=Holder.HOUSE, asset=asset)


def lock(accounts: Q) -> list[Account]:
    """Lock the accounts in id order, so that two transactions cannot each wait for the other."""
    return list(Account.objects.filter(accounts).select_for_update(no_key=True).order_by("pk"))


def transfer(
    key: str,
    source: Account,
    target: Account,
    amount: int,
    reason: Reason,
    *,
    match_id: UUID | None = None,
    purchase: Purchase | None = None,
    note: str = "",
) -> bool:
    """Move `amount` once for this key. Return False if it is zero, or has been moved already.

    A caller that makes several transfers locks all of their players first, with `wallets.lock`.
    """
    if source.asset != target.asset or amount < 0:
        raise ValueError(f"Cannot move {amount} {source.asset} into {target.asset}.")
    row = Transfer(
        key=key,
        source=source,
        target=target,
        asset=source.asset,
        amount=amount,
        reason=reason,
        match_id=match_id,
        purchase=purchase,
        note=note,
    )
    return amount > 0 and _enter(row)


@transaction.atomic
def _enter(row: Transfer) -> bool:
    both = Q(pk__in=[row.source_id, row.target_id], balance__isnull=False)
    cached = {account.pk: account for account in lock(both)}
    if Transfer.objects.filter(key=row.key).exists():
        return False
    if row.source_id in cached:
        require(cached[row.source_id], row.amount)
    row.save(force_insert=True)
    _update_balances([(row.source, -row.amount), (row.target, row.amount)])
    return True


def require(account: Account, amount: int) -> None:
    missing = amount - (account.balance or 0)
    if missing <= 0:
        return
    if account.asset == Asset.POINTS:
        message = _("The balance is %(missing)s points short of that.") % {
            "missing": grouped(missing)
        }
        raise Refusal(Code.NOT_ENOUGH_POINTS, message)
    message = _("You have no “%(item)s” left.") % {"item": account.get_asset_display()}
    raise Refusal(Code.NO_ITEM, message)


def _update_balances(changes: Iterable[tuple[Account, int]]) -> None:
    for account, change in changes:
        if account.holder != Holder.HOUSE:
            Account.objects.filter(pk=account.pk).update(balance=F("balance") + change)
        if account.player_id:
            push.after_commit(push.player_group(account.player_id), {"type": "purse.changed"})
