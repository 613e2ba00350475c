from playwright.sync_api import expect

from tests.browser import acts
from tests.helpers import PASSWORD


def carry_out(staff, action, **fields):
    staff.get_by_role("link", name=action).click()
    for label, value in fields.items():
        staff.get_by_label(f"{label}:", exact=True).fill(value)
    staff.get_by_role("button", name="Continue").click()
    staff.get_by_role("button", name="Confirm").click()


def watch_the_front_page(staff, hall):
    """It refreshes around whatever has the focus, and says when it cannot."""
    summary, warning = staff.get_by_text("Day by day"), staff.get_by_text("out of date")
    summary.click()
    assert hall.manage("audit_ledger").returncode == 0
    staff.clock.fast_forward(15_000)
    expect(staff.get_by_role("link", name="Clean")).to_be_visible()
    expect(summary).to_be_focused()
    expect(staff.locator("#overview details table")).to_be_visible()
    expect(warning).to_be_hidden()

    cookies = staff.context.cookies()
    staff.context.clear_cookies()
    staff.clock.fast_forward(15_000)
    expect(warning).to_be_visible()
    staff.context.add_cookies(cookies)
    staff.clock.fast_forward(15_000)
    expect(warning).to_be_hidden()


def test_staff_settle_a_complaint_while_the_player_watches(open_page, hall):
    player, staff = open_page(), open_page()
    name = acts.sign_up(player)
    player.get_by_role("button", name="Claim 500").click()
    acts.expect_balance(player, 5500)
    player.get_by_role("link", name="Wallet").click()

    made = hall.manage(
        "createsuperuser",
        "--noinput",
        "--username=boss",
        DJANGO_SUPERUSER_PASSWORD=PASSWORD,
    )
    assert made.returncode == 0
    staff.clock.install()
    staff.goto("/admin/")
    staff.get_by_label("Name").fill("boss")
    staff.get_by_label("Password").fill(PASSWORD)
    staff.get_by_role("button", name="Log in").click()
    expect(staff.get_by_text("Points in circulation")).to_be_visible()
    watch_the_front_page(staff, hall)
    staff.goto(f"/admin/accounts/player/?q={name.upper()}")
    staff.get_by_role("link", name=name).click()

    carry_out(staff, "Adjust points", Points="1,000", Reason="Sorry about that")
    acts.expect_balance(player, 6500)
    player.reload()
    expect(player.locator("#history")).to_contain_text("Given by staff: Sorry about that")
    carry_out(staff, "Suspend", Reason="Abuse")
    expect(player.get_by_role("heading", name="This account is suspended")).to_be_visible()
