"""constraints.txt against pyproject.toml. When one of these fails, run `make lock`."""

import tomllib
from itertools import chain

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.live.server import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
DECLARED = [*PROJECT["dependencies"], *chain(*PROJECT["optional-dependencies"].values())]
LINES = (ROOT / "constraints.txt").read_text().splitlines()
PINS = [Requirement(line) for line in LINES if not line.startswith("#")]
SYSTEMS = [("linux", "x86_64"), ("darwin", "arm64"), ("darwin", "x86_64"), ("win32", "AMD64")]


def holding(requirements, system, python):
    machine = dict(zip(("sys_platform", "platform_machine"), system, strict=True))
    machine |= {"python_version": python, "python_full_version": f"{python}.0"}
    return [each for each in requirements if not each.marker or each.marker.evaluate(machine)]


@pytest.mark.parametrize("system", SYSTEMS, ids="-".join)
@pytest.mark.parametrize("python", ["3.11", "3.12", "3.13"])
def test_every_declared_dependency_has_a_pin_that_fits(system, python):
    pins = holding(PINS, system, python)
    versions = {pin.name: str(pin.specifier).removeprefix("==") for pin in pins}
    assert len(versions) == len(pins)
    unmet = [
        str(wanted)
        for wanted in holding(map(Requirement, DECLARED), system, python)
        if (name := canonicalize_name(wanted.name)) != PROJECT["name"]
        and not (name in versions and versions[name] in wanted.specifier)
    ]
    assert unmet == [], "Run `make lock`."


def test_the_pins_name_no_registry_and_ask_windows_for_no_uvloop():
    assert [line for line in LINES if "://" in line] == []
    assert "uvloop" not in {pin.name for pin in holding(PINS, ("win32", "AMD64"), "3.12")}
