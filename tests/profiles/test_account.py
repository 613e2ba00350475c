from uuid import uuid4

import pytest
from allauth.account.models import EmailAddress
from django.apps import apps
from django.contrib.auth import get_user
from django.core import serializers

from economy import shop
from economy.models import Transfer
from games.engine.dice.scoring import total
from staff import actions
from tests.helpers import PASSWORD, finish_round, play_out, sign_up, sit


def whole_database():
    models = [model for model in apps.get_models() if model._meta.app_label != "sessions"]
    return serializers.serialize("json", [row for model in models for row in model.objects.all()])


def test_the_download_has_everything_but_what_is_still_secret(as_ada, ada):
    shop.buy(ada.pk, "double_points", 1, key="k")
    finish_round(ended := sit(ada, seed="abc"), win=True)
    running = sit(ada)
    response = as_ada.get("/account/data.json")
    data = response.json()
    assert sum(row["change"] for row in data["ledger"] if row["asset"] == "points") == 4750
    assert (data["wallet"]["balance"], len(data["purchases"])) == (4750, 1)
    assert [(match["seed"], match["secret"], len(match["moves"])) for match in data["matches"]] == [
        ("abc", ended.secret, 2),
        ("", None, 0),
    ]
    for secret in (running.secret, ada.nextsecret.secret, ada.password):
        assert secret not in response.text


def test_deletion_erases_the_name_everywhere_and_keeps_the_ledger(client, boss):
    player = sign_up("Zebedee", email="zebedee@example.com")
    EmailAddress.objects.create(user=player, email=player.email, verified=True)
    actions.note(actions.ActionContext(boss, "Zebedee wrote in", uuid4()), player)
    actions.void_match(actions.ActionContext(boss, "Zebedee was stuck", uuid4()), sit(player))
    match, transfers = sit(player), list(Transfer.objects.order_by("pk").values())
    client.force_login(player)
    assert "not your password" in client.post("/account/delete/", {"password": "x"}).text
    client.post("/account/delete/", {"password": PASSWORD})
    match.refresh_from_db()
    assert (get_user(client).is_anonymous, match.result["reason"]) == (True, "left")
    assert "zebedee" not in whole_database().lower()
    assert list(Transfer.objects.order_by("pk").values())[: len(transfers)] == transfers
    assert client.get(f"/players/deleted~{player.pk}/").status_code == 404
    assert sign_up("Zebedee") != player


def test_a_profile_is_public_and_shows_results_best_scores_and_recent_matches(client, hall):
    player = sign_up("李雷X")
    for win in (True, True, False):
        finish_round(sit(player), win=win)
    solo = play_out(sit(player, "dice", "practice", seats=1))
    running = sit(player)
    response = client.get("/players/李雷x/")
    tallies = [(row["played"], row["won"], row["lost"]) for row in response.context["results"]]
    assert tallies == [(1, 0, 0), (3, 2, 1)]
    assert [seat.score for seat in response.context["best"]] == [total(solo.table.state.cards[0])]
    assert solo.get_absolute_url() in response.text
    assert str(running.pk) not in response.text


@pytest.mark.parametrize("name", ["nobody", "%00", "<b>"])
def test_an_unknown_profile_is_not_found(client, hall, name):
    assert client.get(f"/players/{name}/").status_code == 404
