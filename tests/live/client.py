"""A player without a browser: real HTTP and a real WebSocket."""

import re
import time
from http.cookiejar import CookieJar
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener
from uuid import uuid4

from websockets.sync.client import connect

from tests.helpers import PASSWORD

PATIENCE = 30


class Visitor:
    def __init__(self, hall, language="en"):
        self.hall, self.cookies = hall, CookieJar()
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(self.cookies))
        self.opener.addheaders = [("Accept-Language", language)]

    def download(self, path):
        with self.opener.open(self.hall.url + path, timeout=PATIENCE) as response:
            return response.read()

    def get(self, path):
        return self.download(path).decode()

    def post(self, path, action=None, **fields):
        """Submit the form on a page, and return the path that it leads to."""
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', self.get(path))[1]
        body = urlencode({"csrfmiddlewaretoken": token, **fields}).encode()
        with self.opener.open(self.hall.url + (action or path), body, timeout=PATIENCE) as response:
            return response.url.removeprefix(self.hall.url)

    def sign_up(self):
        self.name = f"p{uuid4().hex[:8]}"
        self.post("/accounts/signup/", username=self.name, password1=PASSWORD, password2=PASSWORD)
        return self

    def sit(self, game, mode, stake=0):
        return self.post(f"/play/{game}/", mode=mode, seats=2, stake=stake)

    def socket(self, table):
        cookies = "; ".join(f"{cookie.name}={cookie.value}" for cookie in self.cookies)
        return connect(
            f"ws://127.0.0.1:{self.hall.port}/ws{table}",
            origin=self.hall.url,
            additional_headers={"Cookie": cookies},
            proxy=None,
        )


def hear(socket, containing):
    while containing not in (frame := socket.recv(PATIENCE)):
        pass
    return frame


def eventually(look):
    for _ in range(PATIENCE * 5):
        if look():
            return True
        time.sleep(0.2)
    return False
