"""`serve --party` between two network namespaces, which reach nothing but each other."""

import subprocess
import sys
from contextlib import ExitStack, contextmanager

import pytest

from tests.live.server import ROOT, open_hall

ADDRESS = "192.168.77.1"
ALONE = {"DATABASE_URL": "", "REDIS_URL": ""}
#: Signs up at the address in its first argument, which makes the hall print a mail with a link.
SIGN_UP = """
import re, sys
from urllib import parse, request
url, name = sys.argv[1:]
browser = request.build_opener(request.ProxyHandler({}), request.HTTPCookieProcessor())
browser.addheaders, page = [("Origin", url)], f"{url}/accounts/signup/"
token = re.search(rb'csrfmiddlewaretoken" value="([^"]+)', browser.open(page).read())[1]
form = dict(username=name, email=f"{name}@hall.example", csrfmiddlewaretoken=token)
form["password1"] = form["password2"] = "a long phrase of words"
assert browser.open(page, parse.urlencode(form).encode()).url != page
"""


@contextmanager
def namespace(*unshare):
    """Give a process that holds a new network namespace open, and the prefix to run in it."""
    command = [*unshare, "--net", "sh", "-c", "ip link set lo up && echo up && exec cat"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with ExitStack() as stack:
        try:
            holder = stack.enter_context(subprocess.Popen(command, **pipes))
        except FileNotFoundError:
            holder = None
        if not (holder and holder.stdout.readline()):
            pytest.skip("needs Linux's network namespaces, and `ip`")
        yield holder.pid, ["nsenter", f"-t{holder.pid}", "-U", "-n", "--preserve-credentials"]


def run(prefix, *command):
    done = subprocess.run([*prefix, *command], cwd=ROOT, capture_output=True, text=True, timeout=90)
    assert done.returncode == 0, done.stderr
    return done.stdout


def read_until(hall, words):
    printed = ""
    while words not in printed:
        printed += hall.process.stdout.readline() or pytest.fail(printed)
    return printed


def test_a_party_needs_a_network_and_then_serves_a_phone_and_its_own_host(tmp_path):
    with (
        namespace("unshare", "--map-root-user") as (_, laptop),
        namespace(*laptop, "unshare") as (phone_id, phone),
        open_hall(tmp_path, started=False, **ALONE) as hall,
    ):
        hall.command = [*laptop, *hall.command]
        alone = hall.manage("serve", "--party")
        assert (alone.returncode, len(alone.stderr.splitlines())) == (1, 1)
        assert "on no network" in alone.stderr

        run(laptop, "sh", "-ec", f"""
            ip link add wlan0 type veth peer name wlan1 netns {phone_id}
            ip address add {ADDRESS}/24 dev wlan0
            ip link set wlan0 up
        """)  # fmt: skip
        run(phone, "sh", "-ec", "ip address add 192.168.77.2/24 dev wlan1; ip link set wlan1 up")
        hall.start("--party")
        url = f"http://{ADDRESS}:{hall.port}"
        printed = read_until(hall, "firewall")
        assert f"type {url}/" in printed
        assert "█" in printed
        for machine, typed, name in [(phone, url, "nana"), (laptop, hall.url, "rafa")]:
            run(machine, sys.executable, "-c", SIGN_UP, typed, name)
            assert f"\n{url}/accounts/" in read_until(hall, "confirm-email")
