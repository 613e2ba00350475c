from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from economy.audit import wrong_accounts
from economy.models import Account
from games.models import Match, Seat
from tests.helpers import finish_round, sit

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


def test_the_audit_finds_each_accounts_transfers_by_that_account(hall):
    assert "transfers_by_asset" not in wrong_accounts().explain()
