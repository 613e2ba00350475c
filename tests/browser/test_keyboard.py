"""Whole matches by keyboard alone. What was said is compared with the match's own record."""

import re

from playwright.sync_api import expect

from tests.browser import acts
from tests.browser.acts import CALM

FACES = ["ones", "twos", "threes", "fours", "fives", "sixes"]

# A bot's moves come faster than a test could look, so the page notes each one as it settles.
NOTE_UPDATES = """
    window.updates = {};
    addEventListener("htmx:wsAfterMessage", () => queueMicrotask(() => {
        updates[document.getElementById("stamp")?.dataset.version] ??= {
            said: document.querySelector("#spoken[aria-live]")?.textContent,
            focus: document.activeElement.id,
        };
    }));
"""


def tab_to(page, control):
    for _ in range(40):
        page.keyboard.press("Tab")
        if control.evaluate("control => control === document.activeElement"):
            return
    raise AssertionError(f"Tab never reaches {control}")


def press_for_a_move(page, key):
    seen = acts.version(page)
    page.keyboard.press(key)
    expect(page.locator("#stamp")).not_to_have_attribute("data-version", seen)


def begin(open_page, game, **options):
    page = open_page(**options)
    page.add_init_script(NOTE_UPDATES)
    page.goto("/")
    tab_to(page, page.get_by_role("button", name=f"Try {game}"))
    page.keyboard.press("Enter")
    acts.wait_for_table(page)
    return page


def updates_and_moves(page):
    """Each move of the ended match, beside what was said and focused once it had arrived."""
    record = page.request.get(f"{page.url}record.json").json()
    updates = page.evaluate("updates")
    assert len(updates) == 1 + len(record["moves"])
    names = ["You", *(seat["name"] for seat in record["seats"][1:])]
    return [
        (updates[str(version)], move | {"who": names[move["seat"]]})
        for version, move in enumerate(record["moves"], start=1)
    ]


def hold_and_roll_twice(page):
    dice = [die.get_attribute("data-face") for die in page.locator(".throw .die").all()]
    page.keyboard.press("1")
    page.keyboard.press("3")
    expect(page.locator("#spoken")).to_have_text(f"Holding {dice[0]} {dice[2]}.")
    for _ in range(2):
        expect(page.locator("#roll")).to_be_enabled()
        press_for_a_move(page, "r")
    expect(page.locator("#spoken")).to_contain_text("No rolls are left, so fill a box.")


def fill_a_box(page, *, zero):
    page.keyboard.press("s")
    while zero and not page.locator(".zero:focus").count():
        page.keyboard.press("ArrowDown")
    if page.locator(".zero:focus").count():
        page.keyboard.press("Enter")
        expect(page.get_by_role("button", name="Go back")).to_be_focused()
        page.keyboard.press("Tab")
    press_for_a_move(page, "Enter")


def test_a_whole_match_of_dice(open_page):
    page = begin(open_page, "Dice", **CALM)
    expect(page.locator("#spoken")).to_have_text("Your turn")
    tab_to(page, page.locator("#roll"))
    for turn in range(13):
        assert acts.is_my_move(page)
        press_for_a_move(page, "Enter")
        if turn == 0:
            hold_and_roll_twice(page)
        fill_a_box(page, zero=turn == 0)
    expect(page.get_by_role("button", name="Play again")).to_be_focused()

    *during, (last, _move) = updates_and_moves(page)
    for update, move in during:
        if move["type"] == "roll":
            words = f"{move['who']} rolled {' '.join(map(str, move['dice']))}."
        else:
            box = move["category"].replace("_", " ").capitalize()
            words = f"{move['who']} took {move['points']} in {box}."
        assert update["said"].startswith(words)
        assert update["said"].endswith("Your turn") == (
            move["type"] == "score" and move["seat"] == 1
        )
        assert update["focus"] == "roll"
    mine, theirs = page.locator("tfoot td").all_text_contents()
    assert re.search(rf"You {mine} · .+ {theirs} (You win!|.+ wins|A draw)", last["said"])


def test_a_whole_round_of_liars_dice(open_page):
    page = begin(open_page, "Liar’s Dice")
    hand = [die.get_attribute("data-face") for die in page.locator("#own-hand .die").all()]
    expect(page.locator("#spoken")).to_have_text(f"Your dice are {' '.join(hand)}. Your turn")
    tab_to(page, page.locator(".faces :checked"))
    for key in "4+":
        page.keyboard.press(key)
    expect(page.locator("#spoken")).to_have_text("Bid 3 fours")
    page.keyboard.press("-")
    press_for_a_move(page, "b")
    if acts.is_my_move(page):
        press_for_a_move(page, "c")
    expect(page.get_by_role("button", name="Next round")).to_be_focused()

    *bids, (reveal, challenge) = updates_and_moves(page)
    assert (bids[0][1]["quantity"], bids[0][1]["face"]) == (2, 4)
    for update, bid in bids:
        claim = f"{bid['quantity']} {FACES[bid['face'] - 1]}"
        assert update["said"].startswith(f"{bid['who']} bid{'s' if bid['seat'] else ''} {claim}.")
        assert update["said"].endswith("Your turn") == (bid["seat"] == 1)
        assert update["focus"] == "bid"
    assert reveal == {"said": f"{challenge['who']} challenged {claim}.", "focus": "skip"}
    expect(page.locator("#spoken")).to_contain_text(page.locator(".result h1").text_content())

    ended = page.url
    page.keyboard.press("n")
    page.wait_for_url(lambda url: url != ended)


def test_the_keys_are_listed_and_can_be_turned_off_for_good(open_page):
    page = begin(open_page, "Dice", **CALM)
    page.keyboard.press("?")
    expect(page.get_by_role("dialog")).to_contain_text("Hold or release a die")
    tab_to(page, page.get_by_label("Use these keys"))
    page.keyboard.press("Space")
    page.reload()
    acts.wait_for_table(page)
    page.keyboard.press("h")
    assert page.locator("dialog[open]").count() == 0
