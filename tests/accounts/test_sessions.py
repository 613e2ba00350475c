from datetime import timedelta
from uuid import uuid4

import pytest
from django.contrib.auth import get_user
from django.contrib.sessions.models import Session
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts import sessions
from accounts.models import Player
from games.lobby import guests
from games.web.socket.session import SocketSession
from staff import actions
from tests.helpers import PASSWORD, play_out, sit


@pytest.fixture
def wait(monkeypatch):
    def days_pass(days):
        later = timezone.now() + timedelta(days)
        monkeypatch.setattr(timezone, "now", lambda: later)

    return days_pass


def test_a_login_lasts_two_weeks_from_the_last_page(client, ada, wait):
    client.post("/accounts/login/", {"login": "ada", "password": PASSWORD})
    for _ in range(3):
        wait(13)
        assert client.get("/account/").status_code == 200
    wait(15)
    assert client.get("/account/").status_code == 302


def test_most_pages_write_nothing_to_renew_it(as_ada, wait):
    wait(1)
    assert "sessionid" in as_ada.get("/account/").cookies
    with CaptureQueriesContext(connection) as queries:
        assert "sessionid" not in as_ada.get("/account/").cookies
    assert not [query for query in queries if "UPDATE" in query["sql"]]


def test_the_cookie_outlasts_a_session_that_only_a_socket_renews(client, ada):
    response = client.post("/accounts/login/", {"login": "ada", "password": PASSWORD})
    assert response.cookies["sessionid"]["max-age"] == timedelta(365).total_seconds()
    assert client.post("/accounts/logout/").cookies["sessionid"]["max-age"] == 0


def test_a_move_on_a_socket_renews_the_login(as_ada, ada, wait):
    match = sit(ada, "dice", "practice", seats=1)
    socket = SocketSession(ada.pk, as_ada.session.session_key, match.pk, "")
    socket.everything()
    Session.objects.update(expire_date=timezone.now() + timedelta(minutes=1))
    socket.move({"type": "roll", "version": match.version})
    wait(13)
    assert socket.is_still_logged_in()


def test_a_socket_asks_once_an_hour_and_revives_no_login(as_ada, ada, wait):
    login = sessions.SocketLogin(ada.pk, as_ada.session.session_key)
    wait(15)
    with CaptureQueriesContext(connection) as queries:
        login.renew()
        login.renew()
    assert (len(queries), sessions.player_id_of(login.session_key)) == (1, None)


def test_a_guest_who_keeps_coming_is_not_cleared_away(client, hall, wait):
    client.post("/play/liars-dice/", {"mode": "practice", "seats": 2})
    play_out(Player.objects.get().seats.get().match)
    for _ in range(2):
        wait(13)
        guests.clear_away()
        client.get("/")
    assert get_user(client).is_guest


def test_a_suspension_logs_out_a_browser_that_was_idle_all_through_it(as_ada, ada, boss):
    actions.suspend(actions.ActionContext(boss, "why", uuid4()), ada, days=1)
    actions.reinstate(actions.ActionContext(boss, "why", uuid4()), ada)
    assert as_ada.get("/account/").status_code == 302
    again = Client()
    again.post("/accounts/login/", {"login": "ada", "password": PASSWORD})
    assert again.get("/account/").status_code == 200
