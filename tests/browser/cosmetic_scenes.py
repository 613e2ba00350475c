"""Runs beside the server, and seats people who wear cosmetics."""

from cosmetics import wardrobe
from tests.bidding import deal, once_around, seated
from tests.browser.stage import player, session
from tests.helpers import gather, rig

#: Eight seats with nothing in common, which is the most that a page can have to fetch.
OUTFITS = [
    ("midnight", "galaxy", "lion", "observatory"),
    ("ruby", "great-wave", "fox"),
    ("jade", "laurel", "owl"),
    ("maple", "andes", "dragon"),
    ("neon", "dragon-scale", "octopus"),
    ("opal", "harlequin", "panda"),
    ("gold", "tartan", "cat"),
    ("porcelain", "big-top", "frog"),
]


def _wearing(keys):
    person = player()
    for key in keys:
        wardrobe.grant(person.pk, key)
        wardrobe.wear(person.pk, key)
    return person


def dressed():
    people, rival = [_wearing(keys) for keys in OUTFITS], player()
    dice = gather(people[1], rival, game="dice", stake=0)
    rig(dice, dice=(1, 3, 4, 5, 6), rolls_used=1)
    return {
        # At no table, or it would call them away from the shop.
        "shopper": session(player()),
        "dice": dice,
        "host": session(people[0]),
        "dudo": deal(seated(people, "dudo"), (5,) * 8, once_around(8, 14)),
    }
