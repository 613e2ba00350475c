import json

import pytest
from playwright.sync_api import expect, sync_playwright

from tests import requirements
from tests.browser.acts import DESKTOP, PATIENCE_MS
from tests.live.server import open_hall

expect.set_options(timeout=PATIENCE_MS)


# Playwright keeps an event loop running, so it has to be gone before any other test runs.
@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        path = requirements.find_chromium(playwright)
        if path is None:
            requirements.missing(requirements.GET_CHROMIUM)
        yield playwright.chromium.launch(executable_path=path, args=requirements.CHROMIUM_FLAGS)


@pytest.fixture(scope="package")
def hall(browser, tmp_path_factory):
    names = {"DICEHALL_ALLOWED_HOSTS": "127.0.0.1 localhost party.test"}
    with open_hall(tmp_path_factory.mktemp("hall"), **names) as hall:
        yield hall
        assert hall.manage("audit_ledger").returncode == 0
        assert "Traceback" not in hall.log.read_text()


@pytest.fixture(scope="package")
def stage(hall):
    """Sets the scenes of one function, and returns what it says of them.

    The function is in `stage.py`, unless its name begins with that of another module beside it.
    """

    def stage(name):
        scenes = name if "." in name else f"stage.{name}"
        module = scenes.partition(".")[0]
        code = f"from tests.browser import stage, {module}; print(stage.describe({scenes}))"
        return json.loads(hall.run(code))

    return stage


@pytest.fixture
def open_page(browser, hall):
    """Opens separate browsers. A script error or a breach of the CSP in any fails the test."""
    contexts, faults = [], []

    def note_csp(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_page(session=None, **options):
        context = browser.new_context(base_url=hall.url, **(DESKTOP | options))
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.on("console", note_csp)
        if session:
            context.add_cookies([{"name": "sessionid", "value": session, "url": hall.url}])
        contexts.append(context)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(open_page):
    return open_page()
