import sys

import pytest
from django.apps import apps

from accounts import guests, holdings
from accounts.models import Player
from games import player_data
from games.models import Puzzle, Seat
from profiles import deletion
from tests.helpers import sign_up, sit

NEW_APP = """
from accounts.holdings import Holding, delete, fields, move
from accounts.models import FormerName

HOLDINGS = [Holding(FormerName, {"pets": fields("name")}, on_deletion=delete, on_hand_over=move)]
"""


def undeclared():
    declared = {(each.model, each.path.split("__")[0]) for each in holdings.declared()}
    return [
        f"{model._meta.label}.{field.name}"
        for model in apps.get_models()
        for field in (*model._meta.fields, *model._meta.many_to_many)
        if field.related_model in (Player, Seat) and (model, field.name) not in declared
    ]


def test_every_field_that_points_at_a_player_or_a_seat_is_declared():
    assert undeclared() == [], "Add a Holding to the app's player_data.py."


def test_one_that_is_left_out_is_named(monkeypatch):
    fewer = [each for each in player_data.HOLDINGS if each.model not in (Puzzle, Seat)]
    monkeypatch.setattr(player_data, "HOLDINGS", fewer)
    assert sorted(undeclared()) == ["games.Puzzle.seat", "games.Seat.player"]


def test_no_two_holdings_share_a_key_of_the_download():
    keys = [key for each in holdings.declared() for key in each.download]
    assert len(keys) == len(set(keys))


@pytest.fixture
def new_app(tmp_path, monkeypatch, settings):
    (tmp_path / "pets").mkdir()
    (tmp_path / "pets" / "player_data.py").write_text(NEW_APP)
    monkeypatch.syspath_prepend(tmp_path)
    config = apps.get_app_config("accounts").create("pets")
    monkeypatch.setattr(apps, "app_configs", {"pets": config, **apps.app_configs})
    yield
    del sys.modules["pets"], sys.modules["pets.player_data"]


def test_a_new_app_takes_part_with_one_file(ada, new_app):
    guest = sign_up("guest~1", is_guest=True)
    guest.former_names.create(name="Rex")
    guests.hand_over(guest.pk, ada.pk)
    assert list(dict(holdings.download(ada))["pets"]) == [{"name": "Rex"}]
    deletion.delete_account(ada.pk)
    assert not ada.former_names.exists()


def test_a_guests_rows_go_before_those_they_point_at_in_any_order(hall, monkeypatch):
    for order in (1, -1):
        reordered = player_data.HOLDINGS[::order]
        monkeypatch.setattr(player_data, "HOLDINGS", reordered)
        guest = sign_up("guest~1", is_guest=True)
        seat = sit(guest, "dice", "practice").seats.get(player=guest)
        seat.puzzles.create(step=1, position={}, cost=1)
        guests.remove(guest)
        assert not Player.objects.exists()
