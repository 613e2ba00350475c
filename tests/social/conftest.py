import pytest
from django.db import transaction


@pytest.fixture
def at_once(monkeypatch):
    """Do what waits for a commit after each call, since a test's own transaction has none."""

    def call(action, *arguments):
        waiting = []
        with monkeypatch.context() as patch:
            patch.setattr(transaction, "on_commit", lambda act, **options: waiting.append(act))
            action(*arguments)
        for act in waiting:
            act()

    return call
