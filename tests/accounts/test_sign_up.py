import pytest
from django.contrib.auth import get_user
from django.core import mail
from django.core.management import CommandError, call_command
from django.db import IntegrityError

from accounts.adapter import AccountAdapter
from accounts.models import Player
from config import settings as real_settings
from tests.helpers import PASSWORD, balance, items, sign_up

pytestmark = pytest.mark.usefixtures("hall")


def submit(client, name, password=PASSWORD, url="/accounts/signup/"):
    return client.post(url, {"username": name, "password1": password, "password2": password})


def test_a_name_and_a_password_are_enough_to_play(client, settings):
    settings.PASSWORD_HASHERS = real_settings.PASSWORD_HASHERS
    response = submit(client, "  Ada ", url="/accounts/signup/?next=/play/dice/")
    player = get_user(client)
    assert (response.url, player.username, mail.outbox) == ("/play/dice/", "Ada", [])
    assert player.password.startswith("argon2$")
    assert (balance(player), items(player)) == (5000, {"time_extension": 1, "double_points": 1})


@pytest.mark.parametrize("name", ["李雷", "Zoë", "Ωμέγα", "हिन्दी", "علي", "r2-d2_v1.0", "x" * 30])
def test_names_in_any_script_work(client, name):
    submit(client, name)
    assert get_user(client).username == name


@pytest.mark.parametrize(
    ("taken", "tried"),
    [
        ("Ada", "aDA"),
        ("Émile", "éMILE"),
        ("Émile", "E\u0301mile"),
        ("Straße", "STRASSE"),
        ("ada", "ａｄａ"),
    ],
)
def test_names_are_unique_whatever_their_case_or_encoding(client, taken, tried):
    sign_up(taken)
    assert "That name is taken" in submit(client, tried).text
    with pytest.raises(IntegrityError):
        sign_up(tried)


@pytest.mark.parametrize("name", ["Marlow", "mARLOW", "Bot", "You"])
def test_nobody_can_pass_for_a_bot(client, name):
    assert "belongs to the house" in submit(client, name).text


@pytest.mark.parametrize(
    "name", ["", "<b>x</b>", "a b", "..", "=1+1", "ada\u200b", "\u3164", "a\x00", "x" * 31, "ﷺ"]
)
def test_an_unfit_name_gets_a_message_and_no_account(client, name):
    assert submit(client, name).context["form"].errors["username"]
    assert not Player.objects.exists()


def test_a_weak_password_is_refused(client):
    assert "too common" in submit(client, "ada", "password").text


@pytest.mark.parametrize("name", ["ada", "\u0410da"])
def test_losing_a_race_for_a_name_is_a_message_too(client, monkeypatch, name):
    sign_up("Ada")
    monkeypatch.setattr(AccountAdapter, "clean_username", lambda self, name, shallow=False: name)
    assert "That name is taken" in submit(client, name).text


def test_logging_in_forgives_case_and_spaces_and_logging_out_ends_it(client):
    player = sign_up("Émile")
    client.post("/accounts/login/", {"login": " éMILE ", "password": PASSWORD})
    assert get_user(client) == player
    client.post("/accounts/logout/")
    assert get_user(client).is_anonymous


def test_a_wrong_password_does_not_log_in(client, ada):
    assert "not correct" in client.post("/accounts/login/", {"login": "ada", "password": "x"}).text


def test_a_superuser_gets_a_wallet_like_anyone():
    call_command("createsuperuser", "--noinput", username="root", verbosity=0)
    assert balance(Player.objects.get()) == 5000
    with pytest.raises(CommandError, match="already taken"):
        call_command("createsuperuser", "--noinput", username="ROOT", verbosity=0)


@pytest.mark.parametrize("points", [0, 120])
def test_the_starting_points_are_a_setting(settings, points):
    settings.STARTING_POINTS = points
    assert balance(sign_up("ada")) == points


@pytest.mark.parametrize("key", [r'"aaaaaaaa\000"', "a" * 5000, ""])
def test_a_session_cookie_that_cannot_be_one_is_a_visitors(client, hall, key):
    assert "Sign up" in client.get("/", HTTP_COOKIE=f"sessionid={key}").text
