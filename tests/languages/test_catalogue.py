"""The catalogues are whole, and the check that says so can fail."""

import pytest
from babel.messages import Catalog
from django.conf import settings
from django.utils.translation import to_locale
from jinja2.ext import babel_extract

from translations import catalogue, extraction, sources, unmarked

HEADER = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\n"\n\n'


def test_every_marked_message_is_translated_into_every_language():
    marked, paths = extraction.everything(), catalogue.paths()
    offered = {to_locale(code) for code, _ in settings.LANGUAGES if code != settings.LANGUAGE_CODE}
    assert {path.parents[1].name for path in paths} == offered
    faults = [fault for path in paths for fault in catalogue.faults(path, marked)]
    assert not faults, "Run `make translations`, and see to these:\n" + "\n".join(faults)


def test_no_template_has_unmarked_text():
    paths = [*sources.django_templates(), *sources.jinja_templates()]
    templates = {path: path.read_text(encoding="utf-8") for path in paths}
    blocks = unmarked.attribute_blocks(templates.values())
    found = {path.name: unmarked.in_template(text, blocks) for path, text in templates.items()}
    assert {name: words for name, words in found.items() if words} == {}


@pytest.fixture
def po(tmp_path):
    path = tmp_path / "zh_Hans" / "LC_MESSAGES" / "django.po"
    path.parent.mkdir(parents=True)
    return path


def marked(*messages):
    template = Catalog()
    for message in messages:
        template.add(message, locations=[("page.html", 0)])
    return template


@pytest.mark.parametrize(
    ("source", "entry", "fault"),
    [
        ("Roll", 'msgstr ""', "is not translated"),
        ("Roll", 'msgstr " "', "is not translated"),
        ("Take %(points)d", 'msgstr "记 %(score)d 分"', "has other placeholders"),
        ("Take %(points)d", 'msgstr "记 %(points)s 分"', "has other placeholders"),
        ("Take %(points)d", 'msgstr "记 %(points)d %"', "has other placeholders"),
        ("Zero in {box}?", 'msgstr "记零分？"', "has other placeholders"),
        ("Roll", 'msgstr "摇\\"骰子"', "has markup"),
    ],
)
def test_a_poor_translation_is_named(po, source, entry, fault):
    po.write_text(f'{HEADER}msgid "{source}"\n{entry}\n', encoding="utf-8")
    catalogue.refresh(po, marked(source))
    (found,) = catalogue.faults(po, marked(source))
    assert found.startswith(f"{source!r} (page.html) {fault}")


def test_fuzzy_missing_stale_and_uncompiled_messages_are_named(po):
    entries = '#, fuzzy\nmsgid "Roll"\nmsgstr "摇"\n\nmsgid "Gone"\nmsgstr "走了"\n'
    po.write_text(HEADER + entries, encoding="utf-8")
    assert list(catalogue.faults(po, marked("Roll", "Bid"))) == [
        "'Roll' (page.html) is fuzzy",
        "'Bid' (page.html) is missing",
        "'Gone' is no longer used",
        "django.mo is not compiled from django.po",
    ]


def test_an_edit_that_was_not_compiled_is_named(po):
    po.write_text(HEADER + 'msgid "Roll"\nmsgstr "摇"\n', encoding="utf-8")
    catalogue.refresh(po, marked("Roll"))
    assert list(catalogue.faults(po, marked("Roll"))) == []
    po.write_text(po.read_text(encoding="utf-8").replace("摇", "掷"), encoding="utf-8")
    assert list(catalogue.faults(po, marked("Roll"))) == [
        "django.mo is not compiled from django.po"
    ]


def test_messages_are_found_in_each_kind_of_source():
    python = """f"{_('a')}"; _(name); translation.ngettext("b", "bs", n); pgettext_lazy("c", "d")"""
    assert extraction.messages(extraction.from_python, python.encode()) == [
        ("a", None),
        (("b", "bs"), None),
        ("d", "c"),
    ]
    django = """{% translate "it's 5%" %} {% include "x" with y=_("a") %}
        {% translate "d" context "c" %}{# {% translate "no" %} #}
        {% blocktranslate count n=2 trimmed %} {{ n }} b {% plural %} {{ n }} bs {% endblocktranslate %}"""  # noqa: E501
    assert extraction.messages(extraction.from_django_template, django.encode()) == [
        ("it's 5%%", None),
        ("a", None),
        ("d", "c"),
        (("%(n)s b", "%(n)s bs"), None),
    ]
    jinja = (
        """{{ _("a") if x else _(y) }}{% macro m() %}{{ ngettext("b", "bs", n) }}{% endmacro %}"""
    )
    assert extraction.messages(babel_extract, jinja.encode()) == [("a", None), (("b", "bs"), None)]


def test_unmarked_text_is_found_where_it_is_shown_or_spoken():
    base = '<main class="{% block layout %}page{% endblock %}">{% block title %}{% endblock %}'
    page = """{% block layout %}narrow{% endblock %}{% block title %}Shop{% endblock %}
        <a {% if x > 1 %}class="go"{% endif %} aria-label="Menu">{% translate "Roll" %}</a>
        <p>{% blocktranslate %}Bid {{ n }}{% endblocktranslate %} UTC <kbd>Enter</kbd></p>
        <input type="submit" value="Send">"""
    found = unmarked.in_template(page, unmarked.attribute_blocks([base]))
    assert found == ["Shop", "Menu", "Send"]
