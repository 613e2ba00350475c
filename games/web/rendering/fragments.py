"""Draws the parts of a table that change, and remembers what it has drawn.

Each public macro of `tables/fragments.html` and `tables/<game>_fragments.html` is one fragment. It
is called with the values that its parameters name, and can see nothing else of the match. So equal
values give equal markup, which is drawn once. A macro that asks for something that cannot be
hashed, such as the scene, is drawn every time.
"""

import zlib
from collections.abc import Hashable, Iterable
from functools import cache, lru_cache, partial
from typing import Any, NamedTuple

import jinja2
from django.conf import settings
from django.urls import reverse
from django.utils.translation import gettext
from jinja2.runtime import Macro
from markupsafe import Markup

from games.web.presenters import PRESENTERS, phrases
from games.web.presenters.contract import News
from games.web.presenters.table_view import TableView
from games.web.rendering.drawing import die
from games.web.rendering.reactions import REACTIONS

#: About what a thousand players have on their screens.
REMEMBERED = 4096


class Fragment(NamedTuple):
    digest: int
    html: str

    def __html__(self) -> str:
        return self.html


def draw(seen: TableView[object], language: str) -> dict[str, Fragment]:
    """`language` is the active one."""
    presenter = PRESENTERS[seen.game]
    offered = _at_every_table(seen, presenter.news(seen)) | presenter.context(seen)
    if settings.DEBUG:
        _macros.cache_clear()
    return {
        macro.name: _fragment(macro, *map(offered.__getitem__, macro.arguments))
        for macro in _macros(seen.game, language)
    }


@cache
def templates(language: str) -> jinja2.Environment:
    """One for each language, so that its macros and translations can be remembered."""
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(settings.TABLE_TEMPLATES),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=settings.DEBUG,
    )
    environment.globals.update(
        _=cache(gettext),
        die=die,
        each=_each,
        once=_once,
        phrases=phrases,
        reactions=REACTIONS,
        url=lambda name, *arguments: reverse(name, args=arguments),
    )
    return environment


def _at_every_table(seen: TableView[object], news: News) -> dict[str, Any]:
    return {
        "scene": seen,
        "view": seen.view,
        # The scene again, but only at the rare times when a fragment needs all of it.
        "ended": seen if seen.result else None,
        "sidelined": None if seen.at_play else seen,
        "news": news,
        "terms": phrases.terms(seen),
        "sitters": seen.seats,
        "mode": seen.mode,
        "your_move": seen.your_move,
        "playing": seen.playing,
        "over": seen.result is not None,
        "usable_items": seen.usable_items,
        "commitment": seen.commitment,
        "secret": seen.secret,
        "rematch": seen.rematch,
    }


@cache
def _macros(game: str, language: str) -> list[Macro]:
    modules = (
        templates(language).get_template(name).make_module({"presenter": PRESENTERS[game]})
        for name in (f"{game}_fragments.html", "fragments.html")
    )
    members = (member for module in modules for member in sorted(vars(module).items()))
    return [member for _name, member in members if isinstance(member, Macro)]


def _fragment(macro: Macro, *values: Any) -> Fragment:
    try:
        return _remembered(macro, *values)
    except TypeError:
        return _drawn(macro, *values)


def _drawn(macro: Macro, *values: Any) -> Fragment:
    body = macro(*values)
    digest, name = zlib.crc32(body.encode()), macro.name.replace("_", "-")
    return Fragment(digest, f'<div id="{name}" data-digest="{digest}">{body}</div>')


_remembered = lru_cache(REMEMBERED)(_drawn)


@lru_cache(4 * REMEMBERED)
def _once(macro: Macro, *values: Hashable) -> str:
    """For the small pieces that recur inside fragments, such as a row of the scorecard."""
    return macro(*values)


def _each(macro: Macro, values: Iterable[Hashable]) -> Markup:
    return Markup("".join(map(partial(_once, macro), values)))
