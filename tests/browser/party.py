"""What the people at a game night do on their phones."""

from playwright.sync_api import expect

from tests.browser import acts


def host_a_room(page, name):
    page.goto("/")
    page.get_by_role("link", name="Host a game night").click()
    page.get_by_label("Your name").fill(name)
    page.get_by_role("button", name="Open a room").click()
    return page.locator("#link").input_value()


def scan(page, link, name):
    """All that it takes: the one field has the focus, and then there is one tap."""
    page.goto(link)
    expect(page.locator("main input:visible")).to_have_count(1)
    expect(page.get_by_label("Your name")).to_be_focused()
    page.keyboard.type(name)
    page.get_by_role("button", name="Join the room").tap()
    page.locator("#in-room").wait_for(state="attached")


def start(host, button, everyone):
    """One tap, which takes every page to the new match."""
    before = host.url
    button.tap()
    host.wait_for_url(lambda url: "/matches/" in url and url != before)
    for page in everyone:
        page.wait_for_url(host.url)
        acts.wait_for_table(page)


def overbid(opener, challenger):
    """The opener claims every die on the table, and so loses to the next seat."""
    assert acts.is_my_move(opener)
    more = opener.locator("[data-key='+']")
    while more.get_attribute("aria-disabled") != "true" and more.is_enabled():
        opener.keyboard.press("+")
    acts.make_move(opener, opener.locator("#bid"))
    assert acts.is_my_move(challenger)
    acts.make_move(challenger, challenger.locator("#challenge"))


def expect_wins(page, name, wins):
    member = page.locator("#people .member", has=page.get_by_text(name, exact=True))
    expect(member).to_contain_text(f"{wins} win")
