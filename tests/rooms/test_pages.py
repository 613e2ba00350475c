import pytest
from django.test import Client

from games.models import Match
from rooms import talk, terms
from rooms.models import Message, Room
from rooms.urls import ACTIONS
from tests.helpers import sign_up
from tests.languages.test_pages import english_in, in_chinese
from tests.rooms.helpers import deal, finish, guest, member, now, room_of
from tests.web.sockets import logged_in

HTMX = {"HX-Request": "true"}


def act(client, room, action, **fields):
    return client.post(f"/rooms/{room.pk}/{action}/", fields, headers=HTMX)


def test_a_code_or_a_link_leads_to_the_room_however_it_was_typed_or_pasted(ada, client):
    room = room_of(ada)
    code, path = room.code, room.get_absolute_url()
    typed = [f"/join/?code={code[:3].lower()} - {code[3:]}", path.lower(), path[:-1]]
    for address in [*typed, f"{path}。快来", f"{path[:-1]})"]:
        assert client.get(address, follow=True).redirect_chain[-1][0] == path, address
    wrong = client.get("/r/aaa-aaa/")
    assert (wrong.status_code, 'value="AAAAAA"' in wrong.text) == (404, True)


def test_a_locked_room_says_so_before_anyone_types_a_name(ada, client, as_ada):
    room = room_of(ada)
    act(as_ada, room, "lock", on="on")
    door = Client().get(room.get_absolute_url())
    assert (door.status_code, "is locked" in door.text) == (403, True)
    assert as_ada.get(room.get_absolute_url()).status_code == 200


def test_an_outsider_can_do_nothing_and_learns_no_code_from_a_table(ada, bob, cyd):
    room, outsider = room_of(ada, bob), logged_in(cyd)
    table = deal(room).get_absolute_url()
    for client in (outsider, Client()):
        assert {act(client, room, action).status_code for action in ACTIONS} == {403}
        assert client.get(f"/rooms/{room.pk}/").status_code == 403
        assert client.get(f"/rooms/{10**30}/").status_code == 403
        assert room.code[:3] + " " + room.code[3:] not in client.get(table).text
    assert now(room).spaced_code in logged_in(bob).get(table).text


def test_a_second_tap_on_start_leads_to_the_same_match(ada, bob, as_ada):
    room = room_of(ada, bob)
    form = {"game": "dudo", "rules": "quick", "clock": "none", "bots": "1", "first_to": "3"}
    first, second = (as_ada.post(f"/rooms/{room.pk}/start/", form).url for _twice in range(2))
    match = Match.objects.get()
    assert first == second == match.get_absolute_url()
    assert (match.rules, match.clock, match.seat_count, now(room).first_to) == (
        "quick",
        "none",
        3,
        3,
    )


def test_a_start_that_is_refused_says_why_in_the_room(ada, as_ada):
    page = as_ada.post(f"/rooms/{room_of(ada).pk}/start/", follow=True)
    assert "Wait for a friend, or add a bot" in page.text


def test_a_new_game_or_a_stake_drops_the_choices_that_it_rules_out(ada, as_ada):
    def chosen(**form):
        act(as_ada, room, "choose", **form)
        return Room.objects.values_list("game", "rules", "clock", "bots", "stake").get()

    room = room_of(ada)
    assert chosen(game="dice", rules="bar", bots=2) == ("dice", "hall", "relaxed", 2, 0)
    assert chosen(game="dice", rules="classic", bots=2, stake=1000) == (
        "dice",
        "hall",
        "standard",
        0,
        1000,
    )
    assert chosen(game="dudo", stake=1000) == ("dudo", "hall", "standard", 0, 0)
    assert chosen(game="dice", first_to=21)[0] == "dudo"


def test_declining_a_stake_leads_back_to_the_room(ada, bob, as_ada):
    room = room_of(ada, bob)
    table = deal(room, stake=500).get_absolute_url()
    back = logged_in(bob).post(f"{table}stand-up/", follow=True)
    assert back.redirect_chain[-1][0] == room.get_absolute_url()
    assert "said no to the stake" in as_ada.get(table).text


@pytest.mark.parametrize(
    ("form", "stored"),
    [
        ({"text": "  two\r\n lines\x00\u202e "}, "two lines"),
        ({"text": "好" * 200}, "好" * 200),
        ({"text": "好" * 201}, None),
        ({"text": " \x00 "}, None),
        ({"call": "rude"}, None),
    ],
)
def test_talk_is_one_line_of_at_most_200_characters(ada, as_ada, form, stored):
    answer = act(as_ada, room_of(ada), "say", **form)
    assert answer.status_code == (204 if stored else 409)
    assert Message.objects.values_list("text", flat=True).first() == stored


def test_talk_is_always_text_has_a_limit_and_can_be_turned_off(ada, bob, as_ada, limits_on):
    room = room_of(ada, bob)
    answers = [act(as_ada, room, "say", text="<script>x</script>").status_code for _ in range(6)]
    assert answers == [204] * 5 + [409]
    assert as_ada.get(room.get_absolute_url()).text.count("&lt;script&gt;x") == 5
    act(as_ada, room, "talk")
    assert "turned talk off" in act(logged_in(bob), room, "say", call="liar").text
    assert "script&gt;" not in as_ada.get(room.get_absolute_url()).text


def test_a_reader_of_chinese_meets_no_english(hall):
    ming, hong, visitor = sign_up("小明"), sign_up("小红"), in_chinese()
    room = room_of(ming, hong, "奶奶")
    host, nana = in_chinese(ming), in_chinese(member(room, "奶奶").player)
    path, found = room.get_absolute_url(), set()

    def read(client, *paths):
        for each in paths:
            text = client.get(each, follow=True).text
            text = text.replace(now(room).spaced_code, "").replace("testserver/join", "")
            found.update(english_in(text.replace("make party", "").replace("A–Z", "")))

    read(visitor, "/", "/rooms/new/", "/join/", "/r/000000/", path)
    read(in_chinese(sign_up("小刚")), path)
    talk.say(hong.pk, room.pk, call="liar")
    act(host, room, "choose", game="liars_dice", first_to=2, bots=1, clock="none")
    read(host, path, "/")
    for _win in range(2):
        match = deal(room, clock="none")
        for client in (host, nana):
            read(client, path, match.get_absolute_url())
        finish(match, opener_wins=match.seats.first().player == ming)
        read(host, path, match.get_absolute_url())
    terms.set_locked(ming.pk, room.pk, True)
    read(nana, path)
    read(in_chinese(guest()), path)
    assert found == set()
