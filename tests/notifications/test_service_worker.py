"""The hall's own pushes, delivered to its service worker in Chromium."""

import json
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from django.conf import settings
from playwright.sync_api import sync_playwright

from notifications import inbox
from tests import requirements
from tests.notifications.helpers import send_pushes, tell

#: A headless browser has no tray for notifications, so the worker gets this one.
TRAY = """() => {
  const tray = new Map();
  let settled;
  self.nextTray = () => { self.trayAfterPush = new Promise((resolve) => {
    settled = () => resolve([...tray.values()].map(({ title, body, data }) => [title, body, data]));
    setTimeout(resolve, 10000, "The push was not handled.");
  }); };
  registration.showNotification = async (title, options) => {
    tray.set(options.tag, { title, ...options, close: () => tray.delete(options.tag) });
  };
  registration.getNotifications = async () => {
    setTimeout(settled);
    return [...tray.values()];
  };
}"""


@contextmanager
def serving_scripts():
    files = partial(SimpleHTTPRequestHandler, directory=settings.ROOT / "static" / "js")
    with ThreadingHTTPServer(("127.0.0.1", 0), files) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def trays_after(pushes):
    """Deliver each push as a push service would, and list what the phone then shows."""
    with serving_scripts() as origin, sync_playwright() as playwright:
        if (path := requirements.find_chromium(playwright)) is None:
            requirements.missing(requirements.GET_CHROMIUM)
        browser = playwright.chromium.launch(executable_path=path, args=requirements.CHROMIUM_FLAGS)
        page = browser.new_page()
        page.goto(origin)
        tools, registrations = page.context.new_cdp_session(page), []
        tools.on(
            "ServiceWorker.workerRegistrationUpdated",
            lambda news: registrations.extend(news["registrations"]),
        )
        tools.send("ServiceWorker.enable")
        with page.context.expect_event("serviceworker") as started:
            page.evaluate("navigator.serviceWorker.register('/service_worker.js').then(() => {})")
        page.evaluate("navigator.serviceWorker.ready.then(() => {})")
        worker = started.value
        worker.evaluate(TRAY)
        target = {"origin": origin, "registrationId": registrations[0]["registrationId"]}
        for push in pushes:
            worker.evaluate("nextTray()")
            tools.send("ServiceWorker.deliverPushMessage", target | {"data": json.dumps(push)})
            yield worker.evaluate("trayAfterPush")


def test_a_push_is_shown_and_takes_down_what_was_read_elsewhere(ada, phone):
    shown = []
    for text in ("One", "Two", "Three"):
        if text == "Three":
            inbox.mark_read(ada.pk, text="One")
        shown.append(["Dice Hall", f"From staff: {text}", f"/inbox/{tell(ada, text).pk}/"])
        send_pushes()
    assert list(trays_after(phone.received())) == [shown[:1], shown[:2], shown[1:]]
