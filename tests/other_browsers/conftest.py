"""Firefox and WebKit, through Selenium. Playwright drives only its own builds of those."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.webkitgtk.service import Service as WebKitService

from games.engine.catalog import GAMES
from tests import requirements
from tests.live.server import open_hall
from tests.other_browsers.tab import Tab

GET_FIREFOX = (
    "needs Firefox and geckodriver: `apt install firefox-esr`, and conda-forge has the other"
)
GET_WEBKIT = "needs WebKitGTK and a virtual screen: `apt install webkit2gtk-driver xvfb`"


def program(names, advice):
    return next(filter(None, map(shutil.which, names)), None) or requirements.missing(advice)


def environment_at(home):
    """A browser keeps its files there."""
    return os.environ | {"HOME": str(home), "XDG_RUNTIME_DIR": str(home)}


@pytest.fixture(scope="session", autouse=True)
def no_proxy():
    """Selenium reaches its drivers over HTTP, and would do so through a proxy that is set."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("no_proxy", "localhost,127.0.0.1")
        yield


@contextmanager
def virtual_screen():
    command = [program(["Xvfb"], GET_WEBKIT), "-displayfd", "1", "-screen", "0", "1280x1024x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            yield f":{screen.stdout.readline().strip()}"
        finally:
            screen.terminate()


@pytest.fixture(scope="session")
def hall(tmp_path_factory):
    """With clocks so long that no slow machine meets them."""
    clocks = {f"DICEHALL_{key.partition('_')[0].upper()}_MOVE_SECONDS": "600" for key in GAMES}
    with open_hall(tmp_path_factory.mktemp("hall"), **clocks) as hall:
        yield hall
        assert hall.manage("audit_ledger").returncode == 0
        assert "Traceback" not in hall.log.read_text()


@pytest.fixture(scope="session")
def firefox(tmp_path_factory):
    options = webdriver.FirefoxOptions()
    options.binary_location = program(["firefox-esr", "firefox"], GET_FIREFOX)
    options.add_argument("-headless")
    environment = environment_at(tmp_path_factory.mktemp("firefox"))
    service = webdriver.FirefoxService(program(["geckodriver"], GET_FIREFOX), env=environment)
    with webdriver.Firefox(options, service) as driver:
        yield driver


@pytest.fixture(scope="session")
def webkit(tmp_path_factory):
    options = webdriver.WebKitGTKOptions()
    found = Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")
    options.binary_location = program(sorted(map(str, found)), GET_WEBKIT)
    options.add_argument("--automation")
    with virtual_screen() as display:
        environment = environment_at(tmp_path_factory.mktemp("webkit")) | {
            "DISPLAY": display,
            # Without a graphics card, the emulated one costs more than all the pages do.
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
        }
        service = WebKitService(program(["WebKitWebDriver"], GET_WEBKIT), env=environment)
        with webdriver.WebKitGTK(options, service) as driver:
            yield driver


@pytest.fixture
def open_tab(request, hall):
    """Gives a browser with no past. A script error or a breach of the CSP fails the test."""
    tabs = []

    def open_tab(name):
        tabs.append(tab := Tab(request.getfixturevalue(name), name, hall.url))
        tab.forget_everything()
        return tab

    yield open_tab
    faults = [fault for tab in tabs for fault in tab.faults()]
    for tab in tabs:
        tab.driver.get("about:blank")
    assert faults == []


@pytest.fixture(params=["firefox", "webkit"])
def tab(request, open_tab):
    return open_tab(request.param)
