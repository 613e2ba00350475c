import pytest

from accounts.models import Player
from economy import history, prizes, wallets
from economy.models import Reason, Transfer
from staff.overview import overview

pytestmark = pytest.mark.usefixtures("db")


@pytest.fixture
def medal(monkeypatch):
    monkeypatch.setattr(prizes, "_KINDS", {})
    return prizes.Prize("medal", lambda feat: f"A medal for {feat}")


def test_a_prize_is_paid_once_for_each_player_and_feat(medal):
    ann, ben = (Player.objects.create_user(name).pk for name in ("ann", "ben"))
    before = wallets.purse(ann).balance
    tries = [(ann, "one"), (ann, "one"), (ann, "two"), (ben, "one")]
    assert [medal.pay(player, feat, 200) for player, feat in tries] == [True, False, True, True]
    assert wallets.purse(ann).balance == before + 400


def test_a_guest_is_paid_nothing(medal):
    guest = Player.objects.create_user("guest~1", is_guest=True)
    assert not medal.pay(guest.pk, "one", 200)
    assert not Transfer.objects.filter(reason=Reason.PRIZE).exists()


def test_the_wallet_says_what_a_prize_was_for_while_its_kind_exists(medal, monkeypatch):
    ann = Player.objects.create_user("ann").pk
    medal.pay(ann, "day:one", 200)
    assert history.page(ann).entries[0].description == "A medal for day:one"
    monkeypatch.setattr(prizes, "_KINDS", {})
    assert history.page(ann).entries[0].description == "Prize"


def test_the_console_shows_prizes_as_a_source_of_their_own(medal):
    medal.pay(Player.objects.create_user("ann").pk, "one", 200)
    figures = overview()
    _, today = figures["flows"][0]
    assert dict(zip(map(str, figures["reasons"]), today, strict=True))["Prize"] == "+200"
    assert figures["tiers"] == []
