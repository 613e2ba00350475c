import json

import pytest
from django.test import Client

from accounts import tokens


class Caller:
    def __init__(self, player):
        self.token = tokens.issue(player.pk, "test")
        self.client = Client(
            enforce_csrf_checks=True, headers={"Authorization": f"Bearer {self.token}"}
        )

    def get(self, path):
        return self.client.get(f"/api/v1{path}")

    def post(self, path, raw=None, **body):
        return self.client.post(
            f"/api/v1{path}", json.dumps(body) if raw is None else raw, "application/json"
        )

    def start(self, game="liars_dice", mode="friendly", seats=2, **order):
        response = self.post("/matches", game=game, mode=mode, seats=seats, **order)
        assert response.status_code == 201, response.text
        return response.json()

    def move(self, match, type, **fields):
        return self.post(
            f"/matches/{match['id']}/moves", **{"version": match["version"], "type": type} | fields
        )


@pytest.fixture
def her(ada):
    return Caller(ada)


@pytest.fixture
def him(bob):
    return Caller(bob)
