import re

from playwright.sync_api import expect

from games.web.socket import messages
from games.web.socket.quota import TooManySockets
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
    acts.sit(page, "liars-dice")
    # The page offers only what is legal, so it has to be made to ask for something else.
    page.locator("#bid").evaluate("""bid => bid.setAttribute("hx-vals", '{"type": "challenge"}')""")
    page.locator("#bid").click()
    expect(page.locator("#refusal")).to_have_text("There is no bid to challenge yet.")


#: Lets a test reach the page's sockets, and loses the first one's handshake.
LOSE_THE_FIRST_HANDSHAKE = """
    window.sockets = [];
    window.WebSocket = new Proxy(WebSocket, { construct(Real, [url]) {
        const lost = Object.assign(new EventTarget(), {
            readyState: Real.CONNECTING,
            close() { this.onclose?.({ code: 1006 }); },
        });
        sockets.push(sockets.length ? new Real(url) : lost);
        return sockets.at(-1);
    } });
"""


def test_a_lost_handshake_and_a_clean_close_in_a_hidden_tab_are_both_made_up_for(page):
    acts.try_as_guest(page, "dice")
    page.clock.install()
    page.add_init_script(LOSE_THE_FIRST_HANDSHAKE)
    page.reload()
    page.clock.run_for(8000)
    acts.wait_for_table(page)

    page.evaluate(
        "Object.defineProperty(document, 'hidden', { value: true }); sockets[1].close(1000)"
    )
    acts.make_move(page, page.locator("#roll"))
    expect(page.locator("#offline")).to_be_hidden()


def test_a_page_that_is_one_too_many_says_so_and_waits_before_it_tries_again(page):
    tries = []

    def turn_away(route):
        tries.append(route)
        route.send(messages.crowded(TooManySockets("Too many.")))
        route.close(code=messages.CROWDED)

    page.clock.install()
    page.route_web_socket("**/ws/lobby/**", turn_away)
    page.goto("/")
    expect(page.locator("#crowded")).to_be_visible()
    page.clock.run_for(30_000)
    expect(page.locator("#offline")).to_be_hidden()
    assert len(tries) == 1
    page.clock.run_for(31_000)
    page.evaluate("fetch('/healthz')")
    assert len(tries) == 2
