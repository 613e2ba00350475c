"""docker-compose.yml, as far as it can be checked without a Docker engine."""

import json
import os
import shutil
import subprocess

import pytest

from config import settings
from deploy import compose, stack

REQUIRED = {
    "POSTGRES_PASSWORD": "word",
    "DICEHALL_SECRET_KEY": "key",
    "DICEHALL_ALLOWED_HOSTS": "hall.example",
}


def config(given):
    program = shutil.which("docker-compose")
    if program is None:
        pytest.skip("needs the `docker-compose` program, 2.24 or later, though no Docker engine")
    return subprocess.run(
        [program, "--file", compose.FILE, "--env-file", os.devnull, "config", "--format", "json"],
        env=given,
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


def test_one_service_builds_the_image_and_the_others_wait_for_it():
    ours = {name: each for name, each in compose.services().items() if each["image"] == "dicehall"}
    assert [name for name in ours if "build" in ours[name]] == ["migrate"]
    assert [name for name in ours if "migrate" not in ours[name]["depends_on"]] == ["migrate"]


def test_the_hosts_port_does_not_move_the_daphnes_from_where_they_are_looked_for():
    given = REQUIRED | {"PORT": "9000"}
    proxy = compose.environment("proxy", given)
    for name in ("web1", "web2"):
        port = compose.environment(name, given)["PORT"]
        assert f":{port}/healthz" in compose.services()[name]["healthcheck"]["test"][-1]
        assert proxy[name.upper()] == f"{name}:{port}"


def test_nginx_and_daphne_have_one_limit_for_a_body():
    limit = f"client_max_body_size {settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 1024}k;"
    assert limit in stack.PROXY_TEMPLATE.read_text()
