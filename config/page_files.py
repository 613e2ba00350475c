"""Reads what stylesheets and modules import, so that a page can get them in few round trips.

There is no build step: the files are read as they are served, and the results are remembered.
"""

import gzip
import posixpath
import re
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from django.contrib.staticfiles import finders
from django.templatetags.static import static

#: The folder of addresses such as `joined/css/base.css,css/page.css`.
JOINED = "joined/"
MOST_JOINED = 30

STYLESHEET_NAME = re.compile(r"css(/[\w-]+)+\.css", re.ASCII)
CSS_REFERENCE = re.compile(r'@import (?:url\()?"([^"]+)"\)?;|url\("(\.[^"]+)"\)')
JS_IMPORT = re.compile(r'^(?:import|export)\b(?:[^;"]*\bfrom)? "(\.[^"]+)";', re.MULTILINE)


class Joined(NamedTuple):
    plain: bytes
    gzipped: bytes


def joined_address(stylesheets: Iterable[str]) -> str:
    return static(JOINED) + ",".join(stylesheets)


@lru_cache(maxsize=128)
def joined(names: str) -> Joined | None:
    """Join the stylesheets that an address lists. Returns None unless all of them are ours."""
    listed = names.split(",")
    if len(listed) > MOST_JOINED or not all(map(_is_stylesheet, listed)):
        return None
    plain = "\n".join(map(_whole_stylesheet, listed)).encode()
    return Joined(plain, gzip.compress(plain, mtime=0))


def imported_by(modules: list[str]) -> list[str]:
    """List the other modules that these need, the nearest first."""
    found = list(modules)
    for module in found:
        found += [each for each in _imports(module) if each not in found]
    return found[len(modules) :]


@cache
def _imports(module: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(_beside(module, path) for path in JS_IMPORT.findall(_text(module))))


@cache
def _whole_stylesheet(name: str) -> str:
    """Return it with its imports in place, and with addresses that hold from anywhere."""

    def resolved(reference: re.Match[str]) -> str:
        imported, picture = reference.groups()
        if imported:
            return _whole_stylesheet(_beside(name, imported))
        return f'url("{static(_beside(name, picture))}")'

    return CSS_REFERENCE.sub(resolved, _text(name))


def _is_stylesheet(name: str) -> bool:
    return bool(STYLESHEET_NAME.fullmatch(name) and finders.find(name))


def _beside(name: str, relative: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), relative))


def _text(name: str) -> str:
    path = finders.find(name)
    if path is None:
        raise FileNotFoundError(f"There is no static file {name}.")
    return Path(path).read_text(encoding="utf-8")
