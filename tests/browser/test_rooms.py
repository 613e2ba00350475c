from playwright.sync_api import expect

from tests.browser import party
from tests.browser.acts import CALM, PHONE


def test_two_phones_with_no_accounts_talk_and_play_a_series(open_page):
    rafa, nana = open_page(**PHONE, **CALM), open_page(**PHONE, **CALM)
    nana.clock.install()
    link = party.host_a_room(rafa, "rafa")
    party.scan(nana, link, "nana")
    rafa.get_by_label("Series").select_option("2")
    expect(nana.locator("#people h2")).to_have_text("First to 2")
    party.start(rafa, rafa.locator("#deal"), [rafa, nana])

    nana.keyboard.press("x")
    nana.get_by_role("button", name="Talk", exact=True).tap()
    # None of these letters may reach the table, where L leaves and H opens the rules.
    nana.keyboard.type("hello <b>all</b>\n")
    expect(rafa.locator("#heard")).to_have_text("nana hello <b>all</b>")
    heard, felt = (rafa.locator(each).bounding_box() for each in ("#heard", "#felt"))
    assert heard["y"] + heard["height"] <= felt["y"]
    expect(nana.locator("dialog[open]")).to_have_count(0)

    party.overbid(rafa, nana)
    party.start(rafa, rafa.get_by_role("button", name="Next match"), [rafa, nana])
    party.overbid(rafa, nana)
    expect(nana.get_by_role("link", name="See the podium")).to_be_visible()
    nana.clock.run_for(21_000)
    expect(nana.locator(".podium h2")).to_have_text("nana wins the series!")
    rafa.get_by_role("link", name="Check these dice").click()
    expect(rafa.locator("[data-finding='seen-first']")).to_be_visible()

    rafa.goto(link)
    rafa.get_by_text("The host’s controls").click()
    rafa.get_by_role("button", name="Change the code").click()
    rafa.locator("#code-dialog .call").click()
    nana.wait_for_url(lambda url: "/r/" in url and url != link)
    rafa.locator("#people").get_by_role("button", name="nana").click()
    rafa.get_by_role("button", name="Remove from the room").click()
    expect(nana.locator("#explanation")).to_have_text("The host has removed you from this room.")
