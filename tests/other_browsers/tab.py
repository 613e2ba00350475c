"""One browser's window, in which every step waits for its condition."""

import os
from pathlib import Path

from selenium.common import exceptions
from selenium.webdriver import ActionChains
from selenium.webdriver.support.wait import WebDriverWait

PATIENCE_SECONDS = 60
PHONE = (390, 664)
#: What a driver answers while a frame or a new page replaces what it was asked about.
PASSING = [
    exceptions.ElementClickInterceptedException,
    exceptions.ElementNotInteractableException,
    exceptions.JavascriptException,
    exceptions.NoSuchElementException,
    exceptions.NoSuchFrameException,
    exceptions.StaleElementReferenceException,
]

# Neither driver tells of a page's errors, so each look at a page has it note those that follow.
PRELUDE = """
  if (!window.noting) {
    window.noting = true;
    const note = (text) => (sessionStorage.faults = `${sessionStorage.faults ?? ""}${text}\\n`);
    addEventListener("error", ({ message }) => note(message));
    addEventListener("unhandledrejection", ({ reason }) => note(reason));
    addEventListener("securitypolicyviolation", ({ blockedURI }) => note(`CSP: ${blockedURI}`));
  }
  const shown = (selector) => [...document.querySelectorAll(selector)].filter(
    (each) => each.checkVisibility({ visibilityProperty: true }));
  if (document.readyState !== "complete") return null;
"""
# It is enabled, nothing covers it, and the page is not ignoring taps.
TAPPABLE = """
  const [control] = shown(arguments[0]);
  if (!control || control.matches(":disabled, [aria-disabled=true]")) return null;
  control.scrollIntoView({ block: "center", behavior: "instant" });
  const { x, y, width, height } = control.getBoundingClientRect();
  const hit = document.elementFromPoint(x + width / 2, y + height / 2);
  return control.contains(hit) && !document.body.className.includes("changing-") ? control : null;
"""


class Tab:
    def __init__(self, driver, name, address):
        self.driver, self.name, self.address = driver, name, address
        # WebKit's driver would otherwise be waited for without end.
        driver.command_executor.client_config.timeout = 2 * PATIENCE_SECONDS

    def forget_everything(self):
        self.go("/help/dice/")
        self.driver.delete_all_cookies()
        self.ask("localStorage.clear(); sessionStorage.clear()")
        frame = self.ask("return [outerWidth - innerWidth, outerHeight - innerHeight]")
        self.driver.set_window_size(PHONE[0] + frame[0], PHONE[1] + frame[1])

    def go(self, path):
        self.driver.get(self.address + path)
        self.until(lambda: self.ask("return true"), f"{path} to load")

    def ask(self, script, *arguments):
        """Run a script in the page. The answer is None while the page is loading."""
        return self.driver.execute_script(PRELUDE + script, *arguments)

    def until(self, condition, what):
        waiting = WebDriverWait(self.driver, PATIENCE_SECONDS, 0.1, PASSING)
        try:
            return waiting.until(lambda driver: condition())
        except exceptions.TimeoutException:
            self.photograph("failure")
            page = self.driver.execute_script("return document.body.innerText")
            raise AssertionError(f"{self.name} waited in vain for {what}, at:\n{page}") from None

    def has(self, selector):
        return self.ask("return document.querySelector(arguments[0]) !== null", selector)

    def count(self, selector):
        return self.ask("return shown(arguments[0]).length", selector)

    def wait_for(self, selector):
        self.until(lambda: self.has(selector), selector)

    def text(self, selector):
        """Wait for the element to show, and return its text."""
        script = "return shown(arguments[0]).map((each) => each.textContent.trim())"
        return self.until(lambda: self.ask(script, selector), f"{selector} to show")[0]

    def expect(self, selector, words):
        script = (
            "return shown(arguments[0]).some((each) => each.textContent.includes(arguments[1]))"
        )
        self.until(lambda: self.ask(script, selector, words), f"{words!r} in {selector}")

    def tap(self, selector):
        def tapped():
            if control := self.ask(TAPPABLE, selector):
                control.click()
            return control

        self.until(tapped, f"{selector} to take a tap")

    def type(self, selector, text):
        self.until(lambda: self.count(selector), f"{selector} to show")
        self.driver.find_element("css selector", selector).send_keys(text)

    def press(self, key):
        ActionChains(self.driver).send_keys(key).perform()

    def faults(self):
        return (self.ask("return sessionStorage.faults") or "").splitlines()

    def check_layout(self, scene):
        spill = (
            "const page = document.documentElement; return [page.scrollWidth - page.clientWidth]"
        )
        self.photograph(scene)
        assert self.until(lambda: self.ask(spill), "the page") == [0], f"{scene} is too wide"

    def photograph(self, scene):
        if folder := os.environ.get("SCREENSHOTS"):
            self.driver.save_screenshot(Path(folder, f"{scene}-{self.name}.png"))
