"""Fills a hall through the release's own services. `capture` runs this inside the release."""

from datetime import timedelta
from uuid import uuid4

from allauth.account.models import EmailAddress
from django.contrib.auth.models import Group
from django.test import Client

from accounts import tokens
from accounts.models import Player
from economy import daily, shop
from games import solution
from games.coach import grades, puzzles
from games.engine.dice import review
from games.matches import friends, heartbeat, queue, rematch
from games.matches.orders import Seed
from games.models import Match
from profiles import deletion
from staff import actions, audits, flows
from tests.released import dates
from tests.released.helpers import PASSWORD, gather, move, play_out, ring, sign_up, sit

NAMES = ["ada", "bob", "cyd", "dee", "eve", "小明", "rude", "gone"]


def write():
    """Returns the tokens and session keys that were given out."""
    solution.wait()
    with dates.set_to(dates.WRITTEN_AT):
        heartbeat.pulse()
        people = [sign_up(name) for name in NAMES]
        boss = sign_up("boss", is_staff=True, is_superuser=True)
        sign_up("helper", is_staff=True).groups.add(Group.objects.get(name="Support"))
        logins = _log_in([*people, boss])
        _shop(*people[:2])
        _end_matches(*people[:4])
        _moderate(boss, *people[-3:])
        _study(people[0])
    with dates.set_to(dates.READ_AT - timedelta(seconds=10), ticking=False):
        heartbeat.pulse()
        logins["sessions"]["guest"] = _visit_as_guest()
        _leave_matches_running(*people[:6])
        flows.catch_up()
        assert audits.run().differences == 0
    for gone in ("rude", "gone"):
        del logins["sessions"][gone]
    return logins


def _log_in(players):
    EmailAddress.objects.create(user=players[0], email="ada@hall.test", verified=True, primary=True)
    Player.objects.filter(pk=players[0].pk).update(email="ada@hall.test")
    EmailAddress.objects.create(user=players[1], email="bob@hall.test")
    sessions = {}
    for player in players:
        client = Client()
        answer = client.post("/accounts/login/", {"login": player.username, "password": PASSWORD})
        assert answer.status_code == 302
        sessions[player.username] = client.session.session_key
    issued = {player.username: tokens.issue(player.pk, "laptop") for player in players}
    return {"sessions": sessions, "tokens": issued}


def _shop(ada, bob):
    daily.claim(ada.pk)
    shop.buy(ada.pk, "double_points", 2, key="api:first")
    shop.buy(bob.pk, "time_extension", 3, key="api:first")


def _do(match, type, **fields):
    assert move(match, type, **fields) is None


def _pair(first, second, game):
    waiting = sit(first, game, "ranked", with_people=True, seed="first")
    queue.stay(first.pk, waiting.pk)
    return sit(second, game, "ranked", with_people=True, seed="second")


def _end_matches(ada, bob, cyd, dee):
    play_out(sit(ada, "dice", "practice", seats=1, seed="lucky"))
    play_out(sit(bob, "liars_dice", "practice", seats=4, bot_level="easy"))
    play_out(sit(ada, "dice", "daily", seats=1))
    _do(sit(bob, "dice", "daily", seats=1), "leave")

    doubled = sit(ada, seats=3)
    _do(doubled, "use_item", item="double_points")
    _do(doubled, "use_item", item="time_extension")
    play_out(doubled)
    timed_out = sit(bob, "dice")
    ring(timed_out)
    play_out(timed_out)

    among_friends = play_out(gather(ada, bob, cyd))
    for player in (bob, ada, cyd):
        again = rematch.agree(player.pk, among_friends.pk, Seed("again"))
    play_out(again)
    _do(gather(cyd, dee, game="dice"), "leave", seat=1)
    friends.stand_up(dee.pk, sit(dee, with_people=True).pk)

    play_out(_pair(ada, bob, "liars_dice"))
    play_out(_pair(cyd, dee, "dice"))
    ring(sit(cyd, "liars_dice", "ranked"))


def _moderate(boss, ming, rude, gone):
    def warrant(reason):
        return actions.Warrant(boss, reason, uuid4())

    actions.adjust_points(warrant("Sorry about that"), ming, change=1000)
    actions.grant_items(warrant("对不起"), ming, item="time_extension", quantity=2)
    actions.note(warrant("Asked about the daily"), ming)
    stuck = sit(ming)
    _do(stuck, "use_item", item="double_points")
    actions.void_match(warrant("Stuck"), stuck)
    play_out(gather(ming, gone))
    deletion.delete_account(gone.pk)
    gather(rude, ming)
    actions.rename(warrant("An offensive name"), rude, name="polite")
    actions.suspend(warrant("Abuse"), rude, days=None)


def _study(ada):
    grades.catch_up(ada.pk)
    worst = puzzles.unsolved(ada.pk).first()
    best = review.advise(puzzles.position_of(worst), solution.wait())[0]
    puzzles.answer(worst, best.move, solution.wait())


def _visit_as_guest():
    client = Client()
    for slug in ("liars-dice", "dice"):
        answer = client.post(f"/play/{slug}/", {"mode": "practice", "seats": 2})
        assert answer.status_code == 302, answer.content
    play_out(Match.objects.get(seats__player__is_guest=True, game="liars_dice"))
    return client.session.session_key


def _leave_matches_running(ada, bob, cyd, dee, eve, ming):
    asked = play_out(gather(cyd, dee, stake=0))
    rematch.agree(cyd.pk, asked.pk, Seed("more"))
    sit(eve, "dice", stake=0, with_people=True, listed=True)

    _do(sit(ada, "dice", "practice"), "roll", hold=[])
    _do(sit(bob, "dice", "daily", seats=1), "roll", hold=[])
    staked = sit(ada, "dice")
    _do(staked, "use_item", item="double_points")
    _do(staked, "roll", hold=[])
    _do(_pair(eve, ming, "liars_dice"), "bid", quantity=2, face=3)
    _do(gather(bob, cyd), "bid", quantity=2, face=1)
    _do(sit(dee, seats=3), "bid", quantity=3, face=4)
    with_an_empty_seat = gather(ada, bob, cyd, stake=0)
    _do(with_an_empty_seat, "leave", seat=2)
