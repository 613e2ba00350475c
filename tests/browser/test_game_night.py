"""Seven phones and a big screen play a series. It is slow, so it runs with the stack's tests."""

import pytest
from playwright.sync_api import expect

from deploy import services
from deploy import stack as stacks
from deploy.programs import CannotRun, find
from tests import requirements, solved
from tests.browser import acts, party
from tests.browser.acts import CALM, PHONE
from tests.live.server import open_hall

pytestmark = pytest.mark.postgres

NAMES = ["rafa", "nana", "小明", "kit", "Sam Lee", "bo", "ada"]
#: The phones share one address, as they do behind a tunnel.
LIMITS_ON = {"DICEHALL_RATE_LIMITS": "on"}


@pytest.fixture
def one_process(tmp_path):
    with open_hall(tmp_path, DATABASE_URL="", REDIS_URL="", **LIMITS_ON) as hall:
        yield hall
        assert "Traceback" not in hall.log.read_text()


@pytest.fixture
def the_stack():
    try:
        find("nginx", "nginx-light")
    except CannotRun as error:
        requirements.missing(str(error))
    with services.scratch_directory() as directory:
        for name in ("web1", "web2", "worker"):
            solved.provide(directory / name)
        with stacks.running(directory, LIMITS_ON) as stack:
            yield stack


@pytest.fixture(params=["one_process", "the_stack"])
def hall(request):
    return request.getfixturevalue(request.param)


def test_a_series_outlasts_a_reload_a_late_arrival_and_the_hosts_leaving(open_page):
    phones = [open_page(**PHONE, **CALM) for _name in NAMES]
    rafa, nana, ming, kit, _sam, _bo, late = phones
    screen = open_page(viewport={"width": 1280, "height": 720}, **CALM)

    def expect_score(name, wins):
        expect(screen.locator("#score li", has_text=name).locator("b")).to_have_text(str(wins))
        party.expect_wins(late, name, wins)

    def expect_table(seats, opener):
        expect(screen.locator("#table .seat")).to_have_count(seats)
        expect(screen.locator("#news h1")).to_contain_text(opener)
        expect(screen.locator("#table .die")).to_have_count(0)

    link = party.host_a_room(rafa, "rafa")
    screen.goto(f"{link}screen/")
    for phone, name in zip(phones[1:-1], NAMES[1:-1], strict=True):
        party.scan(phone, link, name)
    rafa.get_by_label("Clock").select_option("none")
    expect(nana.locator("#room-next")).to_contain_text("No clock")
    expect(rafa.locator("#terms")).to_contain_text("idle for 30 seconds")
    rafa.get_by_label("Series").select_option("3")
    expect(screen.locator("#score h2")).to_have_text("First to 3")
    party.start(rafa, rafa.locator("#deal"), phones[:-1])
    expect_table(6, opener="rafa")

    hand = nana.locator("#own-hand").inner_html()
    nana.reload()
    acts.wait_for_table(nana)
    assert nana.locator("#own-hand").inner_html() == hand
    party.scan(late, link, "ada")
    expect(late.locator("#room-note")).to_have_text("You play from the next match")
    expect(late.locator("#table .die")).to_have_count(0)
    party.overbid(rafa, nana)
    expect_score("nana", 1)

    party.start(rafa, rafa.get_by_role("button", name="Next match"), phones)
    expect_table(7, opener="rafa")
    party.overbid(rafa, nana)
    expect_score("nana", 2)

    rafa.goto(link)
    rafa.get_by_role("button", name="Leave the room").click()
    rafa.locator("#leave-room-dialog .call").click()
    for wins in (1, 2, 3):
        party.start(nana, nana.get_by_role("button", name="Next match"), phones[1:])
        expect_table(6, opener="小明")
        party.overbid(ming, kit)
        expect_score("kit", wins)

    expect(screen.locator("#interval h1")).to_have_text("kit wins the series!")
    for phone in phones[1:]:
        # Nobody taps: each is taken back to the room.
        phone.wait_for_url(link, timeout=2 * acts.PATIENCE_MS)
        expect(phone.locator(".podium b")).to_contain_text(["kit", "nana"])
