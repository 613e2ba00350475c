"""The pages about friends, the inbox and a table over days pass the access checks."""

from playwright.sync_api import expect

from tests.browser.acts import CALM
from tests.browser.inspection import NARROWEST, Inspector

PAGES = [
    "/",
    "/friends/",
    "/friends/with/{friend}/",
    "/friends/with/{blocked}/",
    "/friends/from/{ended}/",
    "/players/{asking}/",
    "{sent}",
    "{received}",
    "/inbox/",
    "/inbox/stop/{stop}/",
    "/leaderboard/?of=friends",
    "/friends/with/{asking}/",
]


def test_every_page_about_friends_is_open_to_everyone(open_page, stage):
    scenes, inspect = stage("social_scenes.full_lists"), Inspector()
    page = open_page(scenes["session"], viewport=NARROWEST, **CALM)
    page.goto("/shop/")
    expect(page.locator("#invitation")).to_contain_text("challenges you")
    inspect(page, "a live challenge")
    with page.expect_response("**/inbox/*/"):
        page.locator("#invitation").get_by_role("button", name="Close").press("Enter")
    for path in PAGES:
        assert page.goto(path.format_map(scenes)).ok, path
        for folded in page.locator("main details:not([open]) > summary").all()[::-1]:
            folded.press("Enter")
        inspect(page, path)
    page.get_by_role("button", name="Block").press("Enter")
    inspect(page, "blocking")
    page.goto(scenes["dudo"])
    expect(page.locator("#recap-dialog")).to_be_visible()
    inspect(page, "the recap")

    visitor = open_page(viewport=NARROWEST, **CALM)
    for path in PAGES[1:3]:
        visitor.goto(path.format_map(scenes))
        inspect(visitor, f"{path}, for a visitor")
    assert not inspect.faults, inspect.report()
