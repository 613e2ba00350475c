"""Any dice can lie on any felt, so each pair of colours that can meet is checked."""

import re
from itertools import combinations, product
from xml.etree import ElementTree

import pytest
from django.conf import settings

from cosmetics.catalogue import CATALOGUE
from cosmetics.looks import Dice, Felt

STATIC = settings.ROOT / "static"
PICTURES = STATIC / "pictures" / "cosmetics"
ROOT_CSS = (STATIC / "css" / "base.css").read_text() + (STATIC / "css" / "pieces.css").read_text()
HEX = r"#[0-9a-f]{3,8}\b"


def hall_colour(name):
    return re.search(rf"--{name}: ({HEX})", ROOT_CSS)[1]


IVORY = Dice(
    ("#ffffff", hall_colour("ivory"), "#e6dfcb"), *map(hall_colour, ["ink", "red", "die-edge"])
)
GREEN = Felt(tuple(map(hall_colour, ["felt-light", "felt", "felt-dark"])), None, "", "")
LOOKS = {key: each.look for key, each in CATALOGUE.items()}
DICE = {"ivory": IVORY} | {key: look for key, look in LOOKS.items() if isinstance(look, Dice)}
FELTS = {"green": GREEN} | {key: look for key, look in LOOKS.items() if isinstance(look, Felt)}


def channels(colour):
    return [byte / 255 for byte in bytes.fromhex(colour[1:])]


def luminance(rgb):
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in rgb)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one, other):
    dark, light = sorted([luminance(one), luminance(other)])
    return (light + 0.05) / (dark + 0.05)


def shades(grounds, picture):
    """Each ground bare, under each of the picture's inks, and under any two that overlap."""
    inks = re.findall(HEX, (PICTURES / f"{picture}.svg").read_text()) if picture else []
    assert all(len(ink) == 9 for ink in inks), "a pattern's colours are written #rrggbbaa"
    for ground, layers in product(grounds, [(), *zip(inks), *combinations(inks, 2)]):
        shade = channels(ground)
        for *ink, alpha in map(channels, layers):
            shade = [
                alpha * top + (1 - alpha) * under for top, under in zip(ink, shade, strict=True)
            ]
        yield shade


def faintest_pip(dice):
    pairs = product(map(channels, [dice.pips, dice.one]), shades(dice.body, dice.picture))
    return min(contrast(*pair) for pair in pairs)


def faintest_outline(dice, felt):
    outline = [channels(dice.rim)] if dice.rim else shades(dice.body, dice.picture)
    return min(contrast(*pair) for pair in product(outline, shades(felt.cloth, felt.picture)))


@pytest.mark.parametrize("key", DICE)
def test_pips_stand_out_as_text_must_and_the_die_as_a_control_must_on_every_felt(key):
    assert faintest_pip(DICE[key]) >= 4.5
    assert [name for name, felt in FELTS.items() if faintest_outline(DICE[key], felt) < 3] == []


@pytest.mark.parametrize("key", FELTS)
def test_no_felt_is_anywhere_lighter_than_the_one_that_the_tables_text_is_checked_on(key):
    lightest = max(map(luminance, shades(FELTS[key].cloth, FELTS[key].picture)))
    assert lightest <= luminance(channels(hall_colour("felt-light")))


def test_the_checks_do_find_faint_pips_and_a_die_that_sinks_into_the_felt():
    assert contrast(channels("#000000"), channels("#ffffff")) == pytest.approx(21)
    assert faintest_pip(Dice(IVORY.body, "#999999", "#000000", "")) < 4.5
    assert faintest_outline(Dice(DICE["midnight"].body, "", "", ""), FELTS["navy"]) < 3


def test_every_picture_is_used_well_formed_and_small():
    files = list(PICTURES.iterdir())
    assert {file.stem for file in files} == {look.picture for look in LOOKS.values()}
    for file in files:
        assert ElementTree.parse(file).getroot().tag.endswith("svg")
        assert file.stat().st_size < 2000, file.name
