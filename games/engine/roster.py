"""The bots' characters. No player can sign up under one of their names."""

from dataclasses import dataclass
from enum import StrEnum
from random import Random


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
    "Marlow": Character(Leaning.STEADY, colour=0, eyes=0, mouth=0),
    "Juno": Character(Leaning.BOLD, colour=3, eyes=1, mouth=0),
    "Okoro": Character(Leaning.STEADY, colour=6, eyes=2, mouth=1),
    "Brisket": Character(Leaning.CAUTIOUS, colour=1, eyes=3, mouth=1),
    "Cinder": Character(Leaning.BOLD, colour=4, eyes=0, mouth=2),
    "Dunmore": Character(Leaning.CAUTIOUS, colour=7, eyes=1, mouth=2),
    "Fennel": Character(Leaning.STEADY, colour=2, eyes=2, mouth=3),
    "Gannet": Character(Leaning.BOLD, colour=5, eyes=3, mouth=3),
    "Halcyon": Character(Leaning.CAUTIOUS, colour=0, eyes=1, mouth=2),
    "Inkwell": Character(Leaning.CAUTIOUS, colour=3, eyes=2, mouth=2),
    "Jasmin": Character(Leaning.STEADY, colour=6, eyes=3, mouth=3),
    "Kestrel": Character(Leaning.BOLD, colour=1, eyes=0, mouth=3),
    "Larkin": Character(Leaning.STEADY, colour=4, eyes=1, mouth=0),
    "Mistral": Character(Leaning.BOLD, colour=7, eyes=2, mouth=0),
    "Nutmeg": Character(Leaning.CAUTIOUS, colour=2, eyes=3, mouth=1),
    "Oriel": Character(Leaning.CAUTIOUS, colour=5, eyes=0, mouth=1),
    "Pippin": Character(Leaning.BOLD, colour=0, eyes=2, mouth=1),
    "Quillon": Character(Leaning.STEADY, colour=3, eyes=3, mouth=1),
    "Rook": Character(Leaning.CAUTIOUS, colour=6, eyes=0, mouth=2),
    "Saffron": Character(Leaning.STEADY, colour=1, eyes=1, mouth=2),
    "Tamsin": Character(Leaning.BOLD, colour=4, eyes=2, mouth=3),
    "Umber": Character(Leaning.CAUTIOUS, colour=7, eyes=3, mouth=3),
    "Vesper": Character(Leaning.STEADY, colour=2, eyes=0, mouth=0),
    "Wicket": Character(Leaning.BOLD, colour=5, eyes=1, mouth=0),
}
NAMES = tuple(CHARACTERS)


def draw(count: int, chance: Random) -> list[str]:
    return chance.sample(NAMES, count)


def leaning_of(name: str) -> Leaning:
    """A running match may seat a bot that has since left the roster."""
    return CHARACTERS[name].leaning if name in CHARACTERS else Leaning.STEADY
