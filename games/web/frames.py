"""Draws a table. One template gives both the page and the fragments that a socket sends.

A frame depends only on the match, the viewer's seat and the language.
"""

import time
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import jinja2
from django.conf import settings
from django.urls import reverse
from django.utils.translation import gettext
from markupsafe import Markup

from games.engine.table import Pace
from games.matches.access import Lineup
from games.matches.announce import Snapshot
from games.web import scene
from games.web.drawing import die
from games.web.presenters import PRESENTERS, phrases
from games.web.presenters.contract import News
from games.web.reactions import REACTIONS
from games.web.scene import Scene


@dataclass(frozen=True)
class Fragment:
    digest: int
    html: str


@dataclass(frozen=True)
class Frame:
    page: str
    fragments: dict[str, Fragment]
    #: The length of a whole move clock, or 0 when none is running.
    clock_seconds: float


@dataclass(frozen=True)
class Private:
    """Markup about the player and not the match. The page has places for it; no fragment does."""

    tray: str = ""
    next_seal: str = ""


def draw(
    snapshot: Snapshot, lineup: Lineup, seat: int | None, private: Private | None = None
) -> Frame:
    return draw_scene(scene.build(snapshot, lineup, seat), private)


def news_of(seen: Scene[object]) -> News:
    return PRESENTERS[seen.game].news(seen)


def draw_scene(seen: Scene[object], private: Private | None = None) -> Frame:
    presenter = PRESENTERS[seen.game]
    fragments: dict[str, Fragment] = {}

    def fragment(name: str, caller: Callable[[], str]) -> Markup:
        body = caller()
        digest = zlib.crc32(body.encode())
        html = f'<div id="{name}" data-digest="{digest}">{body}</div>'
        fragments[name] = Fragment(digest, html)
        return Markup(html)

    page = (
        _templates()
        .get_template(f"{seen.game}.html")
        .render(
            presenter.context(seen),
            scene=seen,
            presenter=presenter,
            news=presenter.news(seen),
            fragment=fragment,
            private=private or Private(),
        )
    )
    return Frame(
        page, fragments, settings.MOVE_SECONDS[seen.game] if seen.pace is Pace.CLOCK else 0
    )


def stamp(snapshot: Snapshot, frame: Frame) -> Markup:
    """The version and the time left. Only the server's time counts, so this is made at sending."""
    due_at = snapshot["due_at"]
    return Markup(
        '<div id="stamp" data-version="{}" data-due-in="{}" data-clock="{}" hidden></div>'
    ).format(
        snapshot["version"],
        "" if due_at is None else f"{max(0, due_at - time.time()):.2f}",
        frame.clock_seconds or "",
    )


@cache
def _templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(settings.TABLE_TEMPLATES),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=settings.DEBUG,
    )
    environment.globals.update(_=gettext, die=die, phrases=phrases, reactions=REACTIONS, url=_url)
    return environment


def _url(name: str, *args: object) -> str:
    return reverse(name, args=args)
