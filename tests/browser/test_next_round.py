"""Playing again at Dice and Dudo, on the page that is open. Liar's Dice has its own journey."""

import pytest
from playwright.sync_api import expect

from tests.browser import acts


@pytest.mark.parametrize(("game", "control"), [("dice", "#roll"), ("dudo", "#bid")])
def test_a_guest_plays_again_by_a_key_with_no_page_load(open_page, game, control):
    page = open_page(**acts.PHONE)
    acts.try_as_guest(page, game)
    acts.make_move(page, page.locator(control))
    acts.leave(page)
    expect(page.locator("#next")).to_be_visible()
    first = page.url
    page.evaluate("window.samePage = true")
    page.keyboard.press("n")
    page.wait_for_url(lambda url: url != first)
    expect(page.locator("#felt")).to_be_focused()
    expect(page.locator("#leave")).not_to_have_attribute("hidden", "")
    acts.make_move(page, page.locator(control))
    assert page.evaluate("window.samePage")
