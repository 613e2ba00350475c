"""Reads commands and settings from docker-compose.yml, so that the local stack cannot drift."""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import yaml

FILE = Path(__file__).resolve().parent.parent / "docker-compose.yml"
VARIABLE = re.compile(r"\$\{(?P<name>\w+):(?:-(?P<default>[^}]*)|\?[^}]*)\}")


@cache
def services() -> dict[str, Any]:
    return dict(yaml.safe_load(FILE.read_text())["services"])


def command(service: str) -> list[str]:
    return list(services()[service]["command"])


def environment(service: str, given: Mapping[str, str]) -> dict[str, str]:
    """Give a service's variables, with `${NAME:-default}` and `${NAME:?hint}` filled in."""

    def value_of(variable: re.Match[str]) -> str:
        if variable["default"] is None:
            return given[variable["name"]]
        return given.get(variable["name"]) or variable["default"]

    declared = services()[service]["environment"]
    return {name: VARIABLE.sub(value_of, text) for name, text in declared.items()}
