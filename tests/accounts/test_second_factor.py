import base64
import re
import time
from io import StringIO

import pytest
from cryptography.hazmat.primitives.hashes import SHA1
from cryptography.hazmat.primitives.twofactor.totp import TOTP
from django.contrib.auth import get_user
from django.core.management import CommandError, call_command
from django.test import Client

from tests.accounts.test_outages import redis_down  # noqa: F401
from tests.helpers import PASSWORD

# allauth announces a new factor on commit.
pytestmark = pytest.mark.usefixtures("transactional_db")

PAGES = "/accounts/2fa/"
LOGINS = {"/admin/login/": "username", "/accounts/login/": "login"}
LEDGER = "/admin/economy/transfer/"


def code_for(secret):
    return TOTP(base64.b32decode(secret), 6, SHA1(), 30).generate(time.time()).decode()


def log_in(url="/accounts/login/", client=None):
    client = client or Client()
    client.post(url, {LOGINS[url]: "boss", "password": PASSWORD, "next": LEDGER})
    return client


def set_up(client):
    """Turn the factor on through its pages, and return its secret and the recovery codes."""
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    secret = re.search(r'id="secret".*?>(\w+)<', client.get(f"{PAGES}totp/activate/").text)[1]
    page = client.post(f"{PAGES}totp/activate/", {"code": code_for(secret)}, follow=True)
    return secret, re.findall(r"<code>(\d+)</code>", page.text)


def lands_on(client, path):
    return client.get(path, follow=True).request["PATH_INFO"]


@pytest.fixture
def secret(boss):
    return set_up(log_in())[0]


@pytest.mark.parametrize("url", LOGINS)
def test_neither_login_lets_anyone_in_without_the_code(secret, boss, url):
    client = log_in(url)
    for wrong in ({"code": "wrong"}, {}):
        assert client.post(f"{PAGES}authenticate/", wrong, follow=True).status_code == 200
    assert get_user(client).is_anonymous
    assert lands_on(client, LEDGER) == "/admin/login/"
    assert client.post(f"{PAGES}authenticate/", {"code": code_for(secret)}).url == LEDGER
    assert lands_on(client, LEDGER) == LEDGER


def test_somebody_without_their_phone_can_back_out(secret):
    client = log_in()
    client.post("/accounts/logout/")
    assert lands_on(client, "/accounts/login/") == "/accounts/login/"


@pytest.mark.usefixtures("redis_down")
def test_a_code_works_once_even_without_redis(boss):
    secret, recovery_codes = set_up(log_in())
    for code in (code_for(secret), recovery_codes[0]):
        clients = [log_in(), log_in()]
        for client in clients:
            client.post(f"{PAGES}authenticate/", {"code": code})
        assert [get_user(client).pk for client in clients] == [boss.pk, None]


def test_guessing_codes_is_limited(secret, limits_on):
    client = log_in()
    for _ in range(10):
        client.post(f"{PAGES}authenticate/", {"code": "wrong"})
    assert "Too many" in client.post(f"{PAGES}authenticate/", {"code": code_for(secret)}).text


def test_a_login_from_before_the_factor_has_to_give_a_code(boss):
    older = log_in()
    secret, _codes = set_up(log_in())
    guarded = ["totp/deactivate/", "recovery-codes/", "recovery-codes/generate/"]
    for path in (LEDGER, *(PAGES + page for page in guarded)):
        assert lands_on(older, path) == f"{PAGES}reauthenticate/"
    older.post(f"{PAGES}reauthenticate/", {"code": code_for(secret)})
    assert lands_on(older, LEDGER) == LEDGER
    assert "It is off" in older.post(f"{PAGES}totp/deactivate/", follow=True).text


def test_the_operator_can_require_it_of_staff_and_of_nobody_else(settings, boss, as_ada):
    settings.REQUIRE_SECOND_FACTOR = True
    client = log_in("/admin/login/")
    trail = client.get(LEDGER, follow=True).redirect_chain
    assert trail[1][0].startswith(f"{PAGES}totp/activate/")
    assert client.get("/metrics").status_code == 403
    set_up(client)
    assert client.get("/metrics").status_code == 200
    assert lands_on(client, LEDGER) == LEDGER
    assert lands_on(as_ada, "/wallet/") == "/wallet/"


def test_its_secret_is_in_no_download_and_on_no_page_of_the_console(boss):
    secret, _codes = set_up(client := log_in())
    download = b"".join(client.get("/account/data.json")).decode()
    assert ('"totp"' in download, secret in download) == (True, False)
    assert client.get("/admin/mfa/authenticator/").status_code == 404


def test_the_operator_can_remove_a_lost_one(secret, boss):
    call_command("remove_second_factor", " BOSS", stdout=StringIO())
    assert get_user(log_in()) == boss
    for name, words in (("boss", "has no second factor"), ("nobody", "no player")):
        with pytest.raises(CommandError, match=words):
            call_command("remove_second_factor", name)
