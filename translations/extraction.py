"""Finds every message that is marked for translation, with no gettext programs."""

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import jinja2.ext
from babel.messages import Catalog
from django.utils.translation.template import templatize

from translations import sources

#: What each function's leading arguments are.
SIGNATURES = {
    **dict.fromkeys(("_", "gettext", "gettext_lazy", "gettext_noop"), ("text",)),
    **dict.fromkeys(("ngettext", "ngettext_lazy"), ("text", "plural")),
    **dict.fromkeys(("pgettext", "pgettext_lazy"), ("context", "text")),
    **dict.fromkeys(("npgettext", "npgettext_lazy"), ("context", "text", "plural")),
}
STRING = r"""u?(?:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')"""
#: `templatize` blanks out a template, except for calls that look like Python's.
TEMPLATE_CALL = re.compile(rf"\b(?:{'|'.join(SIGNATURES)})\((?:{STRING}|count|, ?)+\)")


@dataclass(frozen=True)
class Marked:
    text: str
    plural: str | None = None
    context: str | None = None


def everything() -> Catalog:
    catalogue = Catalog(project="Dice Hall")
    for paths, extract in (
        (sources.python(), in_python),
        (sources.django_templates(), in_django_template),
        (sources.jinja_templates(), in_jinja_template),
    ):
        for path in paths:
            for marked in extract(path.read_text(encoding="utf-8")):
                catalogue.add(
                    (marked.text, marked.plural) if marked.plural else marked.text,
                    context=marked.context,
                    locations=[(path.relative_to(sources.ROOT).as_posix(), 0)],
                )
    return catalogue


def in_python(source: str) -> Iterator[Marked]:
    """Babel's own reader misses a call inside an f-string."""
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        function = ast.unparse(call.func).rpartition(".")[2]
        arguments = [each.value if isinstance(each, ast.Constant) else None for each in call.args]
        yield from _marked(function, arguments)


def in_django_template(source: str) -> Iterator[Marked]:
    return in_python("\n".join(TEMPLATE_CALL.findall(templatize(source))))


def in_jinja_template(source: str) -> Iterator[Marked]:
    template = jinja2.Environment().parse(source)
    for _line, function, found in jinja2.ext.extract_from_ast(template, list(SIGNATURES)):
        yield from _marked(function, found if isinstance(found, tuple) else [found])


def _marked(function: str, arguments: Sequence[object]) -> Iterator[Marked]:
    """A call on a variable translates a message that is marked somewhere else."""
    signature = SIGNATURES.get(function, ())
    named = zip(signature, arguments, strict=False)
    literals = {name: value for name, value in named if isinstance(value, str)}
    if signature and len(literals) == len(signature):
        yield Marked(**literals)
