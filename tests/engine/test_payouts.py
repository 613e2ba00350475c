import pytest

from games.engine.contract import Outcome
from games.engine.payouts import net_changes


@pytest.mark.parametrize(
    ("winners", "losers", "set_aside", "changes"),
    [
        pytest.param((1,), (0, 2), [500] * 3, [-500, 1000, -500], id="the winner takes all"),
        pytest.param((0, 1), (), [500] * 2, [0, 0], id="a draw all round"),
        pytest.param((1, 2, 3), (0,), [500] * 4, [-500, 168, 166, 166], id="a remainder"),
        pytest.param((2,), (1,), [500] * 4, [0, -500, 500, 0], id="bystanders"),
        pytest.param((1,), (0,), [120, 500], [-120, 120], id="a short stake loses"),
        pytest.param((0,), (1,), [0, 500], [500, -500], id="an empty stake wins in full"),
    ],
)
def test_net_changes(winners, losers, set_aside, changes):
    assert net_changes(Outcome(winners, losers), set_aside) == changes
