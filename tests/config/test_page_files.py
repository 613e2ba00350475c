"""A page gets its stylesheets joined, and its modules named in advance."""

import gzip
import re
from pathlib import Path

import pytest
from django.template import Context, Template
from django.templatetags.static import static

from config import page_files, static_files

STATIC = Path(__file__).parents[2] / "static"


def together(*files):
    link, script = '<link rel="stylesheet" href="{}">', '<script type="module" src="{}"></script>'
    addresses = (name if name.startswith("/") else static(name) for name in files)
    tags = "".join((script if each.endswith(".js") else link).format(each) for each in addresses)
    source = "{% load page_files %}{% together %}" + tags + "{% endtogether %}"
    return Template(source).render(Context())


def linked(markup, kind="stylesheet"):
    return re.findall(f'rel="{kind}" href="([^"]+)"', markup)


def test_stylesheets_come_as_one_in_their_order_with_imports_and_pictures(client, db):
    (address,) = linked(together("css/pieces.css", "js/site.js", "css/games/dice.css"))
    answer = client.get(address)
    ends = (
        STATIC / "css" / name for name in ("pieces.css", "games/scorecard.css", "games/dice.css")
    )
    places = [answer.text.index(file.read_text()[-150:]) for file in ends]
    assert places == sorted(places)
    assert f'url("{static("pictures/cup.svg")}")' in answer.text
    assert answer["Cache-Control"] == static_files.FOR_EVER
    packed = client.get(address, headers={"Accept-Encoding": "gzip, br"})
    assert gzip.decompress(packed.content) == answer.content


def test_a_stylesheet_from_elsewhere_keeps_its_place_in_the_cascade():
    assert linked(together("css/base.css", "/looks/table.css", "css/page.css")) == [
        page_files.joined_address(["css/base.css"]),
        "/looks/table.css",
        page_files.joined_address(["css/page.css"]),
    ]


@pytest.mark.parametrize(
    "names",
    [["css/nothing.css"], ["js/site.js"], ["css/../css/base.css"], [], ["css/base.css"] * 31],
)
def test_only_a_few_of_our_own_stylesheets_are_joined(client, db, names):
    assert client.get(page_files.joined_address(names)).status_code == 404


def test_every_stylesheet_can_be_joined_and_then_depends_on_no_address_of_its_own():
    for file in STATIC.glob("css/**/*.css"):
        text = page_files.joined(file.relative_to(STATIC).as_posix()).plain.decode()
        assert not re.search(r"""@import|url\((?!["']?(/|#|data:))""", text), file


def test_what_a_module_imports_is_named_once_however_deep():
    preloaded = linked(together("js/table.js"), "modulepreload")
    assert {static("js/table/frames.js"), static("js/elements.js")} < set(preloaded)
    assert len(preloaded) == len(set(preloaded))


def test_debug_leaves_the_files_apart(settings):
    settings.DEBUG = True
    markup = together("css/base.css", "css/page.css", "js/site.js")
    assert (len(linked(markup)), linked(markup, "modulepreload")) == (2, [])
