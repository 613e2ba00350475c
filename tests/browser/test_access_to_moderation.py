"""Reports, appeals and the second factor work by keyboard, pass axe-core and fit 320 px."""

from playwright.sync_api import expect

from tests.accounts.test_second_factor import code_for
from tests.browser import acts
from tests.browser.acts import CALM
from tests.browser.inspection import NARROWEST, Inspector
from tests.helpers import PASSWORD


def press(page, name, role="button"):
    page.get_by_role(role, name=name).first.press("Enter")


def log_in(page, path, name):
    page.goto(path)
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Log in")


def send_reports(victim, scene, inspect):
    victim.goto(scene["result"])
    acts.wait_for_table(victim)
    inspect(victim, "a result")
    press(victim.locator(".result"), "Report", "link")
    expect(victim.get_by_role("radio", name="This match")).to_be_checked()
    inspect(victim, "reporting a match")
    press(victim, "Cancel")

    victim.goto(scene["room"])
    inspect(victim, "a room's talk")
    victim.get_by_role("link", name="Report this message").last.press("Enter")
    expect(victim.locator("#report-dialog blockquote")).to_contain_text("You are an idiot")
    inspect(victim, "reporting a message")
    press(victim.locator("#report-dialog"), "Send")
    expect(victim.locator("#report-dialog")).to_contain_text("Staff have your report")
    press(victim, "Done")
    press(victim.locator("#people"), scene["rude"])
    press(victim, "Report this name")
    expect(victim.locator("#person-dialog")).to_contain_text("Staff have your report")
    inspect(victim, "a reported nickname")


def test_a_report_leads_to_a_suspension_and_that_to_an_appeal(open_page, stage):
    scene, inspect = stage("moderation_scenes.quarrel"), Inspector()
    send_reports(open_page(scene["victim"], viewport=NARROWEST, **CALM), scene, inspect)

    staff = open_page(scene["staff"], **CALM)
    staff.goto(f"/admin/staff/report/?q={scene['rude']}")
    inspect(staff, "the queue")
    press(staff.locator("#result_list"), "Message", "link")
    press(staff, "Suspend", "link")
    staff.get_by_label("Reason").fill("Insults")
    press(staff, "Continue")
    press(staff, "Confirm")
    expect(staff.get_by_text("Done from this report")).to_be_visible()
    inspect(staff, "a report")
    staff.get_by_label("Answer").fill("They are suspended.")
    press(staff, "Send the answer")
    expect(staff.get_by_text("Answered: #")).to_be_visible()

    rude = open_page(viewport=NARROWEST, **CALM)
    log_in(rude, "/accounts/login/", scene["rude"])
    expect(rude.get_by_text("Insults")).to_be_visible()
    inspect(rude, "a suspension")
    rude.get_by_label("Why should staff look again?").fill("I am sorry.")
    press(rude, "Send the appeal")
    expect(rude.get_by_text("Staff have your appeal")).to_be_visible()
    assert not inspect.faults, inspect.report()


def test_a_moderator_sets_up_a_second_factor_and_logs_in_with_it(open_page, stage):
    name, inspect = stage("moderation_scenes.moderator")["name"], Inspector()
    page = open_page(viewport=NARROWEST, **CALM)
    log_in(page, "/admin/login/", name)
    press(page, "Second factor", "link")
    press(page, "Set up a second factor", "link")
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Continue")
    secret = page.locator("#secret").inner_text()
    inspect(page, "setting up")
    page.get_by_label("Authenticator code").fill(code_for(secret))
    press(page, "Turn it on")
    expect(page.locator(".recovery-codes li")).to_have_count(10)
    inspect(page, "the recovery codes")
    for path in ("recovery-codes/generate/", "totp/deactivate/"):
        page.goto(f"/accounts/2fa/{path}")
        inspect(page, path)

    page.context.clear_cookies()
    log_in(page, "/admin/login/", name)
    expect(page.get_by_role("heading", name="Enter your code")).to_be_visible()
    inspect(page, "asking for the code")
    page.get_by_label("Code").fill(code_for(secret))
    press(page, "Continue")
    expect(page.get_by_role("heading", name="The hall today")).to_be_visible()
    assert not inspect.faults, inspect.report()
