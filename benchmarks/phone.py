"""Times a first visit and a next round on a slow phone: 1.6 Mbit/s, 150 ms, a quarter of the CPU.

The visitor has an empty cache and no reaction time: they tap each button as soon as it works.
"""

import json
import os
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import urlsplit

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.slow_network import Direction, relay
from games import solution

#: None stands for Playwright's own.
CHROMIUM = shutil.which(os.environ.get("CHROMIUM", "chromium-headless-shell"))
FLAGS = ["--disable-gpu", "--disable-software-rasterizer", "--no-proxy-server"]
RUNS = 7
CPU_SLOWDOWN = 4
TARGETS_MS = {"can_roll": 3000, "next_round": 400}

# The page keeps its own times, since each call from the driver would add to them.
FIRST_VISIT = """
  const note = (name) => (sessionStorage[name] ??= Date.now());
  sessionStorage.began ??= performance.timeOrigin;
  addEventListener("DOMContentLoaded", () => requestAnimationFrame(() => {
    document.querySelector("form[action='/play/dice/'] button[name=bot_level]")?.click();
  }));
  addEventListener("htmx:wsAfterMessage", () => requestAnimationFrame(() => {
    if (!document.querySelector("#table ~ #room-version[data-version]")) return;
    if (document.getElementById("stamp").dataset.version !== "0") return note("rolled");
    if (!sessionStorage.can_roll) document.getElementById("roll").click();
    note("can_roll");
  }));
"""
NEXT_ROUND = """() => new Promise((resolve) => {
  const began = performance.now();
  const isDealt = () => document.querySelector("[data-your-move]");
  // A timer that is set in a frame's callback rings once that frame has been laid out and painted.
  const stop = () => setTimeout(() => resolve(performance.now() - began));
  const look = () => (isDealt() ? stop() : requestAnimationFrame(look));
  document.getElementById("next").click();
  look();
})"""


@contextmanager
def phone(browser: Browser, port: int) -> Iterator[Page]:
    with browser.new_context(
        base_url=f"http://127.0.0.1:{port}",
        viewport={"width": 390, "height": 664},
        has_touch=True,
        is_mobile=True,
    ) as context:
        page = context.new_page()
        context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})
        yield page


def first_visit(page: Page) -> dict[str, float]:
    """Go from the front page's address to a Dice table whose socket has answered, and roll."""
    page.add_init_script(FIRST_VISIT)
    page.goto("/", wait_until="commit")
    page.wait_for_url("**/matches/**", wait_until="commit")
    page.wait_for_function("() => sessionStorage.rolled", polling=250)
    noted = page.evaluate("({...sessionStorage})")
    return {name: float(noted[name]) - float(noted["began"]) for name in ("can_roll", "rolled")}


def next_rounds(page: Page) -> Iterator[float]:
    """Play rounds of Liar's Dice, and give each time from the tap to the new hand."""
    page.goto("/")
    page.locator("form[action='/play/liars-dice/'] button[name=bot_level]").tap()
    page.locator("#table ~ #room-version[data-version]").wait_for(state="attached")
    for _ in range(RUNS):
        page.locator("#bid").tap()
        page.locator("#stamp:not([data-version='0'])").wait_for(state="attached")
        page.locator("[data-your-move], [data-over]").wait_for(state="attached")
        if page.locator("[data-your-move]").count():
            page.locator("#challenge").tap()
        page.locator("[data-over]").wait_for(state="attached")
        page.locator("#next").wait_for()
        time.sleep(2)  # A player reads the result, and the work after the match is done meanwhile.
        yield page.evaluate(NEXT_ROUND)


def measure(browser: Browser, hall_port: int) -> dict[str, list[float]]:
    up, down = Direction(750_000, delay=0.075), Direction(1_600_000, delay=0.075)
    times: dict[str, list[float]] = {"can_roll": [], "rolled": [], "kilobytes": []}
    with phone(browser, hall_port) as page:
        first_visit(page)  # The server compiles its templates.
    with relay(hall_port, up, down) as port:
        for _ in range(RUNS):
            down.carried = 0
            with phone(browser, port) as page:
                for name, milliseconds in first_visit(page).items():
                    times[name].append(milliseconds)
            times["kilobytes"].append(down.carried / 1000)
        with phone(browser, port) as page:
            return times | {"next_round": list(next_rounds(page))}


def report(figures: dict[str, list[float]]) -> None:
    medians = {name: round(statistics.median(values)) for name, values in figures.items()}
    for name, values in figures.items():
        target = f", against {TARGETS_MS[name]}" if name in TARGETS_MS else ""
        print(
            f"{name}: median {medians[name]}, from {min(values):.0f} to {max(values):.0f}{target}"
        )
    print(json.dumps(medians | {"load_average": round(os.getloadavg()[0], 1)}))


def main() -> None:
    command = [sys.executable, "manage.py", "serve", "--port", "0"]
    environment = os.environ | {"DICEHALL_RATE_LIMITS": "off"}
    with (
        sync_playwright() as playwright,
        subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as server,
    ):
        try:
            assert server.stdout is not None
            address = next(word for word in server.stdout.readline().split() if "://" in word)
            solution.wait()
            browser = playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)
            report(measure(browser, urlsplit(address).port or 0))
        finally:
            server.terminate()
