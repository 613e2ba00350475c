from random import Random
from types import SimpleNamespace

import pytest


@pytest.fixture(autouse=True)
def same_luck_every_time(monkeypatch):
    """Seed the secrets and the bots, since what the coach says depends on every throw."""
    chance = Random(0)
    secrets = SimpleNamespace(token_hex=lambda size: chance.randbytes(size).hex())
    monkeypatch.setattr("games.models.secrets.secrets", secrets)
    monkeypatch.setattr("games.matches.play.BOT_CHANCE", chance)
    monkeypatch.setattr("games.lobby.seating.SystemRandom", lambda: chance)
