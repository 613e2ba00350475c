import pytest

from accounts.refusals import Refusal
from economy import ledger, wallets
from economy.models import Reason
from tests.helpers import balance


def points_of(player):
    return wallets.lock(player.pk)[player.pk]["points"]


def test_a_key_moves_points_once(ada):
    gift = ("gift", ledger.house(), points_of(ada), 70, Reason.ADJUSTMENT)
    assert [ledger.transfer(*gift), ledger.transfer(*gift)] == [True, False]
    assert balance(ada) == 5070


def test_an_overdraft_is_judged_by_the_stored_balance_not_the_callers_copy(ada):
    account = points_of(ada)
    ledger.transfer("first", account, ledger.house(), 4000, Reason.ADJUSTMENT)
    with pytest.raises(Refusal, match="3,000 points short"):
        ledger.transfer("second", account, ledger.house(), 4000, Reason.ADJUSTMENT)
    assert balance(ada) == 1000


def test_points_cannot_turn_into_items(ada):
    with pytest.raises(ValueError, match="Cannot move"):
        ledger.transfer("k", points_of(ada), ledger.house("double_points"), 1, Reason.PURCHASE)
