"""All that the release offered is still there. For a Python name, see compatibility/names.py."""

import json
import pkgutil
import subprocess
import sys
from importlib import import_module
from uuid import uuid4

import pytest

from compatibility.names import MOVED_MODULES, RENAMED, RENAMED_ARGUMENTS
from economy import ledger, stakes
from economy.models import Account, Reason, Transfer
from tests.released import surface
from tests.released.conftest import STORED

RELEASED = json.loads((STORED / "surface.json").read_text())


@pytest.mark.parametrize("listing", surface.LISTS, ids=lambda listing: listing.__name__)
def test_nothing_is_gone_from(listing):
    assert sorted(set(RELEASED[listing.__name__]) - set(listing())) == []


def test_no_request_needs_a_field_that_it_did_not():
    today = surface.required_fields()
    for request, required in RELEASED["required_fields"].items():
        assert set(today[request]) <= set(required)


def test_every_module_imports_by_its_released_path_with_its_classes():
    modules = dict(RELEASED["classes"])
    # Importing this one starts the hall's background work.
    del modules["config.asgi"]
    gone = [
        f"{path}:{name}"
        for path, classes in modules.items()
        for module in [import_module(path)]
        for name in classes
        if not hasattr(module, name)
    ]
    assert gone == []


@pytest.mark.parametrize("name", RELEASED["functions"])
def test_a_documented_function_takes_the_arguments_that_it_did(name):
    def now(kind):
        module = name.partition(":")[0]
        return [RENAMED_ARGUMENTS.get(f"{module}:{each}", each) for each in released[kind]]

    released, today = RELEASED["functions"][name], surface.arguments(name)
    assert today["positional"][: len(released["positional"])] == now("positional")
    assert set(now("keyword")) <= {*today["positional"], *today["keyword"]}
    assert set(today["required"]) <= set(now("required"))


def test_an_old_path_gives_the_very_module_and_leaves_it_its_own_name():
    for old, new in MOVED_MODULES.items():
        assert import_module(old) is import_module(new)
        assert import_module(new).__spec__.name == new


def test_every_old_name_leads_to_one_that_exists():
    for old, new in RENAMED.items():
        pkgutil.resolve_name(old)
        if "." in old.partition(":")[2]:
            owner = pkgutil.resolve_name(old.rpartition(".")[0])
            assert new in {*dir(owner), *owner.__annotations__}
    with pytest.raises(AttributeError, match="no attribute 'Chair'"):
        pkgutil.resolve_name("games.engine.table:Chair")


def test_a_renamed_argument_is_taken_by_its_old_name(ada):
    from games.engine.catalog import GAMES
    from games.engine.table import Mode
    from games.matches import lobby
    from games.matches.orders import Order

    match = lobby.sit_down(player_id=ada.pk, order=Order(GAMES["dice"], Mode.PRACTICE, 2))
    assert [place.bot for place in match.table.places] == [False, True]
    assert ada.is_welcome


def test_the_ledger_is_written_and_queried_by_its_released_names(ada):
    match_id, points = uuid4(), ada.accounts.get(asset="points")
    escrow = Account.objects.create(holder="escrow", asset="points", table=match_id)
    ledger.transfer("in", points, escrow, 7, Reason.STAKE, table=match_id)
    row = Transfer.objects.get(table=match_id)
    assert row.table == row.match_id == row.target.table == row.target.held_for == match_id
    held = Account.objects.filter(table__in=[str(match_id)]).values_list("table", "balance")
    assert list(held) == [(match_id, 7)]
    assert Transfer.objects.get(target__table=match_id) == row
    assert Transfer.objects.filter(table=None).exclude(table__isnull=True).count() == 0
    stakes.refund(table=match_id)


def test_the_engine_has_its_old_names_without_django():
    program = "import sys; from games.engine.table import Place; assert 'django' not in sys.modules"
    subprocess.run([sys.executable, "-c", program], check=True)
