from accounts.models import Player
from rooms import talk
from tests.helpers import gather
from tests.rooms.helpers import room_of

BADGE = 'data-mark="staff"'


def test_staff_have_a_badge_wherever_their_name_shows_and_lose_it_with_their_rights(
    as_ada, ada, boss
):
    room = room_of(ada, boss)
    talk.say(boss.pk, room.pk, "Hello")
    talk.say(ada.pk, room.pk, f'<span class="mark" {BADGE}>staff</span>')
    pages = ["/players/boss/", room.get_absolute_url(), gather(ada, boss).get_absolute_url()]
    assert [BADGE in as_ada.get(page).text for page in pages] == [True] * 3
    Player.objects.update(is_staff=False)
    assert [BADGE in as_ada.get(page).text for page in pages] == [False] * 3
