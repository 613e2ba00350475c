import re
import shutil
import subprocess
import sys

import pytest

from tests import requirements
from tests.live.client import Visitor
from tests.live.server import ROOT, open_hall


@pytest.fixture(scope="module")
def hall(tmp_path_factory):
    with open_hall(tmp_path_factory.mktemp("hall")) as hall:
        yield hall


def run(*command, **environment):
    environment = environment | {"no_proxy": "127.0.0.1"}
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_example_bot_plays_every_game(hall):
    assert "--create" in hall.manage("issue_token", "robbie").stderr
    token = hall.manage("issue_token", " Robbie ", "--create").stdout.split()[-1]
    lines = run(
        sys.executable, ROOT / "examples" / "bot.py", hall.url, token, **hall.environment
    ).splitlines()
    assert [line.split()[0] for line in lines] == ["dice", "liars_dice", "dudo"]


def test_the_manuals_first_calls_work_as_written(hall):
    if not shutil.which("curl"):
        requirements.missing("needs curl: `apt install curl`")
    script = re.search(r"```sh\n(.*?)```", (ROOT / "docs" / "api.md").read_text(), re.S)[1]
    command = " ".join(map(str, hall.command))
    script = script.replace(".venv/bin/dicehall", command).replace(
        "http://127.0.0.1:8000", hall.url
    )
    output = run("bash", "-e", "-c", script, **hall.environment)
    assert ('"balance": 5000' in output, '"rolls_left": 2' in output, '"code"' in output) == (
        True,
        True,
        False,
    )


def test_the_interactive_docs_come_from_the_hall_itself(hall):
    visitor = Visitor(hall)
    assets = re.findall(r'(?:src|href)="([^"]+\.(?:js|css))"', visitor.get("/api/v1/docs"))
    assert len(assets) == 3
    assert all(map(visitor.get, assets))
