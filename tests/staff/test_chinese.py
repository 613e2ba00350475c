"""Moderation's and the door's pages have no English for a reader of Chinese."""

from uuid import uuid4

from rooms import talk
from staff import actions
from staff.models import Report
from tests.helpers import PASSWORD, gather, sign_up
from tests.languages.test_pages import english_in, english_on, in_chinese
from tests.rooms.helpers import room_of


def test_reports_and_appeals(hall):
    ming, hong = sign_up("小明"), sign_up("小红")
    boss = sign_up("老板", is_staff=True, is_superuser=True)
    message = talk.say(hong.pk, room_of(ming, hong).pk, "笨蛋")
    subjects = [
        "player=小红",
        "balance=1",
        f"message={message.pk}",
        f"match={gather(ming, hong).pk}",
    ]
    forms, player = [f"/report/?{each}" for each in subjects], in_chinese(ming)
    assert english_on(player, *forms) == {}
    assert [english_in(player.post(path).text) for path in forms] == [[]] * 4
    pages = [f"/admin/staff/report/{each.pk}/change/" for each in Report.objects.all()]
    assert english_on(in_chinese(boss), "/admin/staff/report/", *pages).keys() <= {"Search"}
    actions.suspend(actions.ActionContext(boss, "辱骂", uuid4()), hong, days=1)
    refused = in_chinese().post("/accounts/login/", {"login": "小红", "password": PASSWORD})
    assert (refused.status_code, english_in(refused.text)) == (403, [])


def test_the_door_and_the_second_factor(hall, settings):
    for settings.SIGNUP in ("closed", "invite"):
        assert english_on(in_chinese(), "/accounts/signup/", "/rooms/new/") == {}
    boss = in_chinese(sign_up("老板", is_staff=True, is_superuser=True))
    pages = ["/admin/accounts/namerule/add/", "/admin/accounts/invitation/add/", "/accounts/2fa/"]
    assert english_on(boss, *pages, "/accounts/reauthenticate/") == {}
    boss.post("/accounts/reauthenticate/", {"password": PASSWORD})
    page = boss.post("/accounts/2fa/totp/activate/", {"code": "?"})
    assert set(english_in(page.text)) <= {page.context["form"].secret}
