"""What some tests need from the machine. Without it they are skipped; in CI they fail."""

import os
import shutil
from pathlib import Path
from urllib.parse import urlsplit

import pytest

ON_POSTGRESQL = os.environ.get("DATABASE_URL", "").startswith("postgres")
ON_REDIS = bool(os.environ.get("REDIS_URL"))

GET_CHROMIUM = (
    "needs Chromium: install it (`apt install chromium-headless-shell`), "
    "run `.venv/bin/playwright install chromium`, or set CHROMIUM to a browser's path"
)
GET_POSTGRESQL = (
    "needs PostgreSQL and Redis: install them (`apt install postgresql redis-server`) "
    "and run `make test-postgres`, or set DATABASE_URL and REDIS_URL"
)

CHROMIUM_FLAGS = [
    # Without a graphics card, the emulated one costs more than all the pages do.
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--disable-quic",
    # Names for this machine that a browser does not trust as it trusts localhost.
    "--host-resolver-rules=MAP *.test 127.0.0.1",
    "--no-proxy-server",
    # This replaces Playwright's own list. Most of these start a renderer for each new context.
    "--disable-features=InitialWebUI,PreloadTopChromeWebUI,SpareRendererForSitePerProcess,"
    "WebUIOmniboxAimPopup,WebUIOmniboxPopup,WebUIReloadButton,"
    "HttpsUpgrades,MediaRouter,OptimizationHints,PaintHolding,RenderDocument,Translate",
]


def redis_url(slot):
    """Each of up to four test workers has four of Redis's sixteen databases."""
    worker = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
    return urlsplit(os.environ["REDIS_URL"])._replace(path=f"/{worker % 4 * 4 + slot}").geturl()


def missing(reason):
    if os.environ.get("REQUIRE_EVERYTHING"):
        pytest.fail(reason)
    pytest.skip(reason)


def find_chromium(playwright):
    """The headless shell comes first: with no browser around the page, it takes half the CPU."""
    first = os.environ.get("CHROMIUM", "chromium-headless-shell")
    names = [first, "chromium", "chromium-browser", "google-chrome"]
    paths = [*map(shutil.which, names), playwright.chromium.executable_path]
    return next((path for path in paths if path and Path(path).exists()), None)
