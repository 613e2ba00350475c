"""A television shows a room's series, while two phones play it."""

from playwright.sync_api import expect

from tests.browser import acts

TELEVISION = {"viewport": {"width": 1280, "height": 720}}
#: Headless Chromium refuses every wake lock, so this one only counts those that are held.
COUNT_WAKE_LOCKS = """
    window.wakeLocks = 0;
    navigator.wakeLock.request = async () => (wakeLocks++, { release: () => wakeLocks-- });
"""


def test_the_screen_follows_a_match_to_the_podium_and_on_to_the_next(open_page, hall):
    path, *sessions = hall.run("""
        from tests.browser import screen_scenes, stage
        room = screen_scenes.party(2, first_to=1)
        print(room.get_absolute_url(), *(stage.session(each.player) for each in room.members))
    """).split()
    screen = open_page(sessions[0], **TELEVISION)
    rafa, nana = (open_page(session, **acts.PHONE, **acts.CALM) for session in sessions)
    for page, address in [(screen, f"{path}screen/"), (rafa, path), (nana, path)]:
        page.add_init_script(COUNT_WAKE_LOCKS)
        page.goto(address)
    expect(screen.locator(".gathering li")).to_have_count(2)

    rafa.locator("#deal").click()
    for page in (screen, rafa, nana):
        page.locator("#room-version[data-version]").wait_for(state="attached")
        assert page.evaluate("wakeLocks") == 1
    expect(screen.locator("#news h1")).to_contain_text("rafa")
    expect(screen.locator("#table .die")).to_have_count(0)
    assert screen.url.endswith(f"{path}screen/")

    acts.make_move(rafa, rafa.locator("#bid"))
    expect(screen.locator("#news h1")).to_contain_text("nana")
    screen.evaluate("""() => new MutationObserver(() => {
        window.spoiled ||= Boolean(document.querySelector(".screen:has(.counting) .leading"));
    }).observe(document.body, { subtree: true, childList: true, attributes: true })""")
    acts.make_move(nana, nana.locator("#challenge"))
    expect(screen.locator(".showdown .rows .die:visible")).to_have_count(10)
    expect(screen.locator("#interval h1")).to_be_visible()
    expect(screen.locator("#interval h1")).to_contain_text("wins the series")
    assert screen.evaluate("[spoiled, wakeLocks]") == [False, 1]
    assert nana.evaluate("wakeLocks") == 0

    rafa.goto(path)
    rafa.locator("#deal").click()
    expect(screen.locator(".ring")).to_be_visible()
    expect(screen.locator(".leading")).to_have_count(0)
