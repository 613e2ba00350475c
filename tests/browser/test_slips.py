"""A slip of the finger costs nothing, and other people's keyboards and browsers work."""

import pytest
from playwright.sync_api import expect

from tests.browser import acts
from tests.browser.acts import CALM, PHONE

#: As a browser's translator does, which leaves a click to land on its own element.
WRAP = "button => button.innerHTML = `<font><font>${button.innerHTML}</font></font>`"
#: Both taps in one task, so that a slow machine cannot part them by more than a slip.
TAP_THEN_AIM_AT = """async (first, second) => {
    first.click();
    await null;
    const { x, y, width, height } = document.querySelector(second).getBoundingClientRect();
    return document.elementFromPoint(x + width / 2, y + height / 2).closest("button") !== null;
}"""


@pytest.fixture
def scenes(stage):
    return stage("slips")


def visit(page, address):
    page.goto(address)
    acts.wait_for_table(page)
    return page


def press(page, key, code):
    event = {"key": key, "code": code, "bubbles": True}
    page.locator("body").dispatch_event("keydown", event)


def test_on_a_phone_no_slip_takes_a_zero_drops_held_dice_or_hides_a_button(open_page, scenes):
    page = visit(open_page(scenes["session"], **PHONE, **CALM), scenes["dice"])
    version, zero = acts.version(page), page.locator("#box-sixes")
    assert not zero.evaluate(TAP_THEN_AIM_AT, "#confirm-zero")
    back = page.get_by_role("button", name="Go back")
    assert not back.evaluate(TAP_THEN_AIM_AT, "#box-ones")

    zero.focus()
    for _repeat in range(2):
        page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    expect(page.locator("#zero-dialog")).to_be_visible()
    back.tap()

    for die in ("#hold-0", "#hold-3"):
        page.locator(die).tap()
    visit(page, scenes["dice"])
    assert [box.get_attribute("value") for box in page.locator(".throw :checked").all()] == [
        "0",
        "3",
    ]
    expect(page.locator("#roll")).to_contain_text("Roll 3 dice")

    toggle, menu = page.get_by_role("button", name="Table menu"), page.locator("#tools")
    toggle.tap()
    box = menu.bounding_box()
    assert box["y"] + box["height"] < toggle.bounding_box()["y"]
    page.locator("#close-tools").tap()
    expect(menu).to_be_hidden()
    toggle.tap()
    page.locator("#box-ones").dispatch_event("pointerdown")
    expect(menu).to_be_hidden()
    assert acts.version(page) == version


def test_a_key_asks_before_it_buys_and_works_under_any_layout_or_translation(open_page, scenes):
    page = visit(open_page(scenes["session"], **CALM), scenes["dice"])
    page.keyboard.press("t")
    expect(page.get_by_role("dialog")).to_contain_text("Buy Time extension for 100 and use it?")
    acts.expect_balance(page, 1000)
    acts.make_move(page, page.get_by_role("button", name="Buy and use"))
    acts.expect_balance(page, 900)

    press(page, "é", "Digit2")
    expect(page.locator("#hold-1")).to_be_checked()
    press(page, "ы", "KeyS")
    expect(page.locator("#box-chance")).to_be_focused()
    page.locator("#box-sixes").evaluate(WRAP)
    page.locator("#box-sixes font font").dispatch_event("click")
    page.get_by_role("button", name="Go back").click()
    press(page, "к", "KeyR")
    expect(page.locator("#roll")).to_contain_text("1 left")

    page.keyboard.press("e")
    page.locator("[data-reaction='wow']").evaluate(WRAP)
    page.locator("[data-reaction='wow'] font font").click()
    expect(page.locator("#company")).to_contain_text("Wow!")
    acts.leave(page)
    expect(page.locator("[data-presence]")).to_have_text("left")


def test_an_ended_round_follows_the_balance_and_its_replay_a_held_key(open_page, stage):
    scenes = stage("shortfall")
    page = visit(open_page(scenes["session"], **CALM), scenes["lost"])
    expect(page.get_by_text("You have less than this table’s 2,000 now.")).to_be_visible()
    expect(page.locator("#next")).to_be_hidden()
    other_tab = page.context.new_page()
    other_tab.goto("/wallet/")
    other_tab.get_by_role("button", name="Claim 500").click()
    expect(page.locator("#next")).to_be_visible()
    expect(page.locator("#lower-table")).to_be_hidden()

    page.goto(f"{scenes['lost']}replay/")
    changes = page.evaluate("""() => {
        let changes = 0;
        const replaceState = history.replaceState.bind(history);
        history.replaceState = (...values) => (changes++, replaceState(...values));
        for (let repeat = 0; repeat < 20; repeat++) {
            document.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
        }
        return new Promise((done) => setTimeout(() => done(changes), 500));
    }""")
    assert changes == 1
    assert page.url.endswith("step=2")
