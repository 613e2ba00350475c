from playwright.sync_api import expect

from tests.browser import acts
from tests.browser.acts import CALM, PHONE


def test_a_visitor_plays_with_one_tap_is_given_tips_and_keeps_the_match(open_page):
    page = open_page(**PHONE, **CALM)
    tip = page.locator("#tips p:visible")
    page.goto("/")
    bar = page.locator(".places").bounding_box()
    for game in ("Dice", "Liar’s Dice", "Dudo"):
        button = page.get_by_role("button", name=f"Try {game}").bounding_box()
        assert button["y"] + button["height"] < bar["y"]
    acts.try_as_guest(page, "dice")
    match = page.url
    expect(tip).to_contain_text("Start with Roll")
    acts.make_move(page, page.locator("#roll"))
    expect(tip).to_contain_text("Tap the dice that you want to keep")
    acts.make_move(page, page.locator("#roll"))
    expect(tip).to_contain_text("Tap one to end your turn")
    acts.leave(page)
    tip.get_by_role("link", name="Sign up to keep this match").click()
    expect(page.get_by_role("button", name="Sign up")).to_be_in_viewport(ratio=1)
    expect(page.locator(".places")).to_have_count(0)
    acts.fill_sign_up(page)
    page.get_by_role("link", name="Your matches").click()
    assert match.endswith(page.get_by_role("link", name="Practice").get_attribute("href"))


def test_dismissed_tips_stay_away_from_that_game_until_they_are_asked_for(page):
    tips = page.locator("#tips")
    acts.try_as_guest(page, "dice")
    page.get_by_role("button", name="No more tips").click()
    expect(page.locator("#roll")).to_be_focused()
    page.reload()
    acts.make_move(page, page.locator("#roll"))
    expect(tips).to_be_hidden()
    page.keyboard.press("?")
    page.get_by_role("button", name="Show the tips again").click()
    expect(tips.locator("p:visible")).to_contain_text("Tap the dice")
    page.keyboard.press("x")
    acts.try_as_guest(page, "liars-dice")
    expect(tips.locator("p:visible")).to_contain_text("Ones count as any face")


def test_chromium_finds_all_that_a_home_screen_needs(page):
    page.goto("/")
    found = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert found["errors"] == []
    assert found["manifest"]["name"] == "Dice Hall"
    assert found["manifest"]["display"] == "kStandalone"
    icons = {icon["url"]: icon["sizes"] for icon in found["manifest"]["icons"]}
    drawn = """async (address) => {
        const image = Object.assign(new Image(), { src: address });
        await image.decode();
        return `${image.width}x${image.height}`;
    }"""
    assert [page.evaluate(drawn, address) for address in icons] == ["192x192", "512x512"]
    assert list(icons.values()) == ["192x192", "512x512"]
    assert page.locator("[rel='apple-touch-icon']").evaluate("link => link.href") in icons
