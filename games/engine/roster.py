"""The bots' characters. No player can sign up under one of their names."""

from dataclasses import dataclass
from enum import StrEnum
from random import Random

from games.engine.words import gettext_noop


class Leaning(StrEnum):
    """How readily a bot rolls again in Dice, and bluffs in Liar's Dice. Experts have none."""

    CAUTIOUS = "cautious"
    STEADY = "steady"
    BOLD = "bold"


@dataclass(frozen=True)
class Character:
    leaning: Leaning
    #: The face: one of eight colours, four pairs of eyes and four mouths.
    colour: int
    eyes: int
    mouth: int


CHARACTERS = {
    gettext_noop("Marlow"): Character(Leaning.STEADY, colour=0, eyes=0, mouth=0),
    gettext_noop("Juno"): Character(Leaning.BOLD, colour=3, eyes=1, mouth=0),
    gettext_noop("Okoro"): Character(Leaning.STEADY, colour=6, eyes=2, mouth=1),
    gettext_noop("Brisket"): Character(Leaning.CAUTIOUS, colour=1, eyes=3, mouth=1),
    gettext_noop("Cinder"): Character(Leaning.BOLD, colour=4, eyes=0, mouth=2),
    gettext_noop("Dunmore"): Character(Leaning.CAUTIOUS, colour=7, eyes=1, mouth=2),
    gettext_noop("Fennel"): Character(Leaning.STEADY, colour=2, eyes=2, mouth=3),
    gettext_noop("Gannet"): Character(Leaning.BOLD, colour=5, eyes=3, mouth=3),
    gettext_noop("Halcyon"): Character(Leaning.CAUTIOUS, colour=0, eyes=1, mouth=2),
    gettext_noop("Inkwell"): Character(Leaning.CAUTIOUS, colour=3, eyes=2, mouth=2),
    gettext_noop("Jasmin"): Character(Leaning.STEADY, colour=6, eyes=3, mouth=3),
    gettext_noop("Kestrel"): Character(Leaning.BOLD, colour=1, eyes=0, mouth=3),
    gettext_noop("Larkin"): Character(Leaning.STEADY, colour=4, eyes=1, mouth=0),
    gettext_noop("Mistral"): Character(Leaning.BOLD, colour=7, eyes=2, mouth=0),
    gettext_noop("Nutmeg"): Character(Leaning.CAUTIOUS, colour=2, eyes=3, mouth=1),
    gettext_noop("Oriel"): Character(Leaning.CAUTIOUS, colour=5, eyes=0, mouth=1),
    gettext_noop("Pippin"): Character(Leaning.BOLD, colour=0, eyes=2, mouth=1),
    gettext_noop("Quillon"): Character(Leaning.STEADY, colour=3, eyes=3, mouth=1),
    gettext_noop("Rook"): Character(Leaning.CAUTIOUS, colour=6, eyes=0, mouth=2),
    gettext_noop("Saffron"): Character(Leaning.STEADY, colour=1, eyes=1, mouth=2),
    gettext_noop("Tamsin"): Character(Leaning.BOLD, colour=4, eyes=2, mouth=3),
    gettext_noop("Umber"): Character(Leaning.CAUTIOUS, colour=7, eyes=3, mouth=3),
    gettext_noop("Vesper"): Character(Leaning.STEADY, colour=2, eyes=0, mouth=0),
    gettext_noop("Wicket"): Character(Leaning.BOLD, colour=5, eyes=1, mouth=0),
}
NAMES = tuple(CHARACTERS)


def draw(count: int, chance: Random) -> list[str]:
    return chance.sample(NAMES, count)


def leaning_of(name: str) -> Leaning:
    """The leaning of the bot with this name.

    A running match may seat a bot that has since left the roster.
    """
    return CHARACTERS[name].leaning if name in CHARACTERS else Leaning.STEADY
