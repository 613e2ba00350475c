"""docker-compose.yml, as far as it can be checked without a Docker engine."""

import json
import os
import shutil
import subprocess

import pytest

from deploy import compose

REQUIRED = {
    "POSTGRES_PASSWORD": "word",
    "DICEHALL_SECRET_KEY": "key",
    "DICEHALL_ALLOWED_HOSTS": "hall.example",
}


def config(settings):
    program = shutil.which("docker-compose")
    if program is None:
        pytest.skip("needs the `docker-compose` program, 2.24 or later, though no Docker engine")
    return subprocess.run(
        [program, "--file", compose.FILE, "--env-file", os.devnull, "config", "--format", "json"],
        env=settings,
        capture_output=True,
        text=True,
    )


def test_compose_accepts_the_file_and_reads_it_as_the_local_stack_does():
    services = json.loads(config(REQUIRED).stdout)["services"]
    for name in ("migrate", "web1", "web2", "worker", "beat"):
        assert services[name]["command"] == compose.command(name)
        assert compose.environment(name, REQUIRED).items() <= services[name]["environment"].items()
    assert {name for name in services if "healthcheck" not in services[name]} == {"migrate"}
    assert {name for name in services if "ports" in services[name]} == {"proxy"}


@pytest.mark.parametrize("missing", REQUIRED)
def test_no_secret_has_a_default(missing):
    refused = config({name: value for name, value in REQUIRED.items() if name != missing})
    assert refused.returncode != 0
    assert missing in refused.stderr
