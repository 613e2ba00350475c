"""A tap answers at once, nothing jumps, and the good moments are marked."""

import pytest
from playwright.sync_api import expect

from tests.browser import acts
from tests.browser.acts import CALM, PHONE

# A move takes 300 ms to arrive, counted from when the test lets it go. So whatever the page
# shows before then, it shows without the server, however slow the machine is.
SLOW_LINE = """
    const { send } = WebSocket.prototype;
    window.onTheLine = [];
    WebSocket.prototype.send = function (text) {
        if (text.includes("version")) onTheLine.push(() => send.call(this, text));
        else send.call(this, text);
    };
    window.deliver = () => onTheLine.splice(0).forEach((arrive) => setTimeout(arrive, 300));
"""

NOTE_EFFECTS = """
    window.effects = { animations: [], notes: 0 };
    addEventListener("animationstart", (event) => effects.animations.push(event.animationName));
    const { animate } = Element.prototype, { start } = OscillatorNode.prototype;
    Element.prototype.animate = function (...all) {
        effects.animations.push(this.className);
        return animate.apply(this, all);
    };
    OscillatorNode.prototype.start = function (...all) {
        effects.notes += 1;
        return start.apply(this, all);
    };
"""

IN_THE_AIR = """dice => dice.map(
    (die) => die.getAnimations().some(({ animationName }) => animationName === "spin")
)"""


def tap_quickly(page, controls):
    for box in [control.bounding_box() for control in controls]:
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def let_the_move_arrive(page):
    seen = acts.version(page)
    assert page.evaluate("onTheLine.length") == 1
    page.evaluate("deliver()")
    expect(page.locator("#stamp")).not_to_have_attribute("data-version", seen)


def test_on_a_slow_line_a_tap_answers_at_once_and_five_quick_taps_hold_five_dice(open_page):
    page = open_page(**PHONE)
    page.add_init_script(SLOW_LINE)
    acts.try_as_guest(page, "dice")
    roll, dice, holds = (page.locator(each) for each in ("#roll", ".throw .die", ".throw input"))
    tap_quickly(page, [roll, roll])
    assert dice.evaluate_all(IN_THE_AIR) == [True] * 5
    let_the_move_arrive(page)

    tap_quickly(page, holds.all())
    expect(page.locator(".throw :checked")).to_have_count(5)
    assert page.evaluate("[visualViewport.scale, onTheLine.length]") == [1, 0]

    tap_quickly(page, holds.all()[3:])
    roll.tap()
    tap_quickly(page, holds.all()[4:])
    assert dice.evaluate_all(IN_THE_AIR) == [False, False, False, True, True]
    let_the_move_arrive(page)
    expect(page.locator(".throw :checked")).to_have_count(3)

    page.locator("#box-chance").tap()
    expect(page.locator("#box-chance")).to_have_css("color", "rgb(255, 255, 255)")
    let_the_move_arrive(page)


def test_a_double_tap_on_a_form_sends_it_once(page):
    page.goto("/")
    sent = page.get_by_role("button", name="Try Dice").evaluate("""button => {
        let sent = 0;
        addEventListener("submit", (event) => (sent += 1, event.preventDefault()));
        button.click();
        button.click();
        return sent;
    }""")
    assert sent == 1


def test_nothing_on_a_phone_moves_while_the_bidding_goes_on(open_page):
    page = open_page(**PHONE, **CALM)
    acts.sign_up(page)
    acts.sit(page, "liars-dice")
    acts.wait_for_table(page)
    fixed = ["#own-hand .hand", ".rival .seat", "#more", "#use-time_extension", ".faces"]
    places = [page.locator(each).bounding_box() for each in fixed]
    acts.make_move(page, page.locator("#use-double_points"))
    assert [page.locator(each).bounding_box() for each in fixed] == places
    acts.make_move(page, page.locator("#bid"))
    if acts.is_my_move(page):
        assert [page.locator(each).bounding_box() for each in fixed] == places


@pytest.fixture(scope="module")
def scenes(stage):
    return stage("moments")


def watch(page, address):
    page.add_init_script(NOTE_EFFECTS)
    # A banner is up for a moment only, so the page's timers wait for the test.
    page.clock.install()
    page.goto(address)
    acts.wait_for_table(page)
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)
    return page


def test_five_of_a_kind_gets_a_banner_confetti_and_a_tune(open_page, scenes):
    page = watch(open_page(scenes["session"]), scenes["five"])
    for key in "1234r":
        page.keyboard.press(key)
    expect(page.locator(".moment:visible")).to_have_text("Five of a kind!")
    expect(page.locator("#spoken")).to_contain_text("Five of a kind!")
    effects = page.evaluate("effects")
    assert "confetti" in effects["animations"]
    assert effects["notes"] > 4
    page.clock.run_for(2000)
    expect(page.locator(".moment:visible")).to_have_count(0)


def test_without_motion_or_sound_the_bonus_is_still_marked(open_page, scenes):
    page = watch(open_page(scenes["session"], **CALM), scenes["bonus"])
    page.keyboard.press("?")
    page.get_by_label("Play sounds").press("Space")
    page.keyboard.press("Escape")
    # Taps are ignored for a moment after a dialog closes.
    page.clock.run_for(500)
    acts.make_move(page, page.locator("#box-sixes"))
    expect(page.locator(".moment:visible")).to_have_text("Bonus!")
    acts.make_move(page, page.locator("#roll"))
    assert page.evaluate("[effects, document.getAnimations().length]") == [
        {"animations": [], "notes": 0},
        0,
    ]
