"""Finds every message that is marked for translation, with Babel and no gettext programs."""

import ast
import re
from collections.abc import Callable, Collection, Iterator
from io import BytesIO
from typing import IO, Any

from babel.messages import Catalog
from babel.messages.extract import extract
from django.utils.translation.template import templatize
from jinja2.ext import babel_extract

from translations import sources

#: Which arguments of each function are its message, plural and context, in Babel's notation.
KEYWORDS: dict[str, Any] = {
    **dict.fromkeys(("_", "gettext", "gettext_lazy", "gettext_noop"), (1,)),
    **dict.fromkeys(("ngettext", "ngettext_lazy"), (1, 2)),
    **dict.fromkeys(("pgettext", "pgettext_lazy"), ((1, "c"), 2)),
    **dict.fromkeys(("npgettext", "npgettext_lazy"), ((1, "c"), 2, 3)),
}
STRING = r"""u?(?:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')"""
#: `templatize` blanks out a template, except for calls that look like Python's.
TEMPLATE_CALL = re.compile(rf"\b(?:{'|'.join(KEYWORDS)})\((?:{STRING}|count|, ?)+\)")

#: A Babel extractor gives the line, function, literal arguments and comments of each call.
Calls = Iterator[tuple[int, str, list[str | None], list[str]]]


def everything() -> Catalog:
    catalogue = Catalog(project="Dice Hall")
    for paths, extractor in (
        (sources.python(), from_python),
        (sources.django_templates(), from_django_template),
        (sources.jinja_templates(), babel_extract),
    ):
        for path in paths:
            place = path.relative_to(sources.ROOT).as_posix()
            for message, context in messages(extractor, path.read_bytes()):
                catalogue.add(message, context=context, locations=[(place, 0)])
    return catalogue


def messages(extractor: Callable[..., Any], source: bytes) -> list[tuple[Any, str | None]]:
    """List each message with its context. A template that cannot be parsed raises an error."""
    found = extract(extractor, BytesIO(source), KEYWORDS, options={"silent": "false"})
    return [(message, context) for _line, message, _comments, context in found]


def from_python(file: IO[bytes], keywords: Collection[str], *unused: Any, **options: Any) -> Calls:
    """Read calls from the syntax tree.

    Babel's own reader misses a call inside an f-string, and takes `_("a" if x else "b")` for "ab".
    """
    calls = (node for node in ast.walk(ast.parse(file.read())) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        if (function := ast.unparse(call.func).rpartition(".")[2]) in keywords:
            yield call.lineno, function, [_text(argument) for argument in call.args], []


def from_django_template(file: IO[bytes], *arguments: Any, **options: Any) -> Calls:
    calls = TEMPLATE_CALL.findall(templatize(file.read().decode()))
    return from_python(BytesIO("\n".join(calls).encode()), *arguments)


def _text(node: ast.expr) -> str | None:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None
