from io import StringIO
from uuid import uuid4

import pytest
from django.core.management import CommandError, call_command
from django.db.models import Value

from accounts.models import Player
from economy import ledger, stakes
from economy.audit import wrong_accounts
from economy.models import Account, Reason
from games.matches import audit as escrow_audit
from games.models import Match, Seat
from tests.helpers import audit, finish_round, sit

pytestmark = pytest.mark.cooks_the_books


def test_a_hall_in_play_adds_up(ada, bob):
    finish_round(sit(ada), win=True)
    sit(bob)
    call_command("audit_ledger", stdout=(output := StringIO()))
    assert "adds up" in output.getvalue()


@pytest.mark.parametrize(
    ("rows", "change", "named"),
    [
        (
            Account.objects.filter(holder="player", asset="points"),
            {"balance": 1},
            "ada holds 1 points, but the ledger says 4500",
        ),
        (
            Account.objects.filter(holder="player", asset="double_points"),
            {"balance": 9},
            "ada holds 9 double_points",
        ),
        (
            Account.objects.filter(holder="escrow"),
            {"balance": 0},
            "holds 0 points, but the ledger says 500",
        ),
        (Seat.objects.filter(number=0), {"set_aside": 400}, "its match has 400 at stake"),
        (Match.objects.all(), {"status": "finished"}, "its match is not running"),
    ],
)
def test_a_difference_is_named_and_fails_the_command(ada, rows, change, named):
    sit(ada)
    rows.update(**change)
    with pytest.raises(CommandError) as failure:
        call_command("audit_ledger", stdout=(output := StringIO()))
    assert failure.value.returncode == 1
    assert named in output.getvalue()


def test_a_higher_app_can_account_for_an_escrow_of_its_own(ada, bob, monkeypatch):
    """A player's row stands in for the app's own, such as a tournament with a prize fund."""
    monkeypatch.setattr(escrow_audit, "OWNERS", [*escrow_audit.OWNERS])
    sit(bob)
    fund, owed = stakes.open_escrow(uuid4()), {"ada": 300}
    ledger.transfer("fund", ledger.house(), fund, 300, Reason.BONUS)
    stranded = f"escrow {fund.held_for} holds 300 points, but its match is not running"
    assert [each[: len(stranded)] for each in audit()] == [stranded]

    @escrow_audit.accounts_for_escrows
    def funds():
        return Player.objects.filter(username__in=owed).annotate(
            escrow_id=Value(fund.held_for), at_stake=Value(owed.get("ada", 0))
        )

    assert audit() == []
    owed["ada"] = 400
    assert audit() == [f"escrow {fund.held_for} holds 300 points, but its player has 400 at stake"]
    owed.clear()
    assert [each[: len(stranded)] for each in audit()] == [stranded]


def test_the_audit_finds_each_accounts_transfers_by_that_account(hall):
    assert "transfers_by_asset" not in wrong_accounts().explain()
