import re

from playwright.sync_api import expect

from tests.browser import acts


def shown(page):
    dice = page.locator(".throw .die").evaluate_all("dice => dice.map(die => die.dataset.face)")
    return dice, page.locator("#lower").inner_text()


def test_a_second_tab_and_a_reload_show_the_same_table_and_clock(page):
    acts.sign_up(page)
    acts.sit(page, "dice")
    tab = page.context.new_page()
    tab.goto("/")
    tab.get_by_role("link", name="Back to the match").click()
    acts.make_move(page, page.locator("#roll"))
    expect(tab.locator("#spoken")).to_have_text(page.locator("#spoken").text_content())
    expect(page.locator("#clock")).not_to_have_text(re.compile("40|39"))
    tab.reload()
    assert int(tab.locator("#clock").text_content()) <= 38
    assert shown(tab) == shown(page)


def test_a_dropped_connection_says_so_and_carries_on(page, hall):
    acts.sign_up(page)
    acts.sit(page, "dice")
    acts.make_move(page, page.locator("#roll"))
    page.locator("#hold-3").click()
    hall.stop()
    expect(page.locator("#offline")).to_be_visible()
    hall.start()
    expect(page.locator("#offline")).to_be_hidden()
    expect(page.locator("#hold-3")).to_be_checked()
    acts.make_move(page, page.locator("#roll"))
    expect(page.locator("#roll")).to_contain_text("Roll 4 dice · 1 left")


def test_a_page_that_is_ahead_of_a_restored_hall_loads_again(page):
    acts.try_as_guest(page, "dice")
    page.add_init_script("""document.addEventListener("readystatechange", () => {
        if (!sessionStorage.wasAhead) document.getElementById("stamp").dataset.version = 7;
        sessionStorage.wasAhead = true;
    })""")
    page.reload(wait_until="commit")
    acts.wait_for_table(page)
    acts.make_move(page, page.locator("#roll"))
    assert acts.version(page) == "1"


def test_a_socket_that_dies_silently_is_replaced(page):
    sockets = []

    def swallow_the_first(route):
        if sockets:
            route.connect_to_server()
        sockets.append(route)

    acts.sign_up(page)
    page.route_web_socket("**/ws/matches/**", swallow_the_first)
    acts.sit(page, "dice")
    page.locator("#roll").click()
    page.locator("#room-version[data-version]").wait_for(state="attached")
    acts.make_move(page, page.locator("#roll"))
    assert (len(sockets), acts.version(page)) == (2, "1")


def test_a_refusal_is_shown_in_place(page):
    acts.sign_up(page)
    acts.sit(page, "liars-dice", stake=5000)
    acts.make_move(page, page.locator("#use-time_extension"))
    acts.leave(page)
    acts.sit(page, "liars-dice")
    page.locator("#use-time_extension").click()
    expect(page.get_by_role("alert")).to_have_text("The balance is 100 points short of that.")
