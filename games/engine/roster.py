"""The bots' names. No player can sign up under one."""

from random import Random

NAMES = (
    "Marlow", "Juno", "Okoro", "Brisket", "Cinder", "Dunmore", "Fennel", "Gannet",
    "Halcyon", "Inkwell", "Jasmin", "Kestrel", "Larkin", "Mistral", "Nutmeg", "Oriel",
    "Pippin", "Quillon", "Rook", "Saffron", "Tamsin", "Umber", "Vesper", "Wicket",
)  # fmt: skip


def draw(count: int, chance: Random) -> list[str]:
    return chance.sample(NAMES, count)
