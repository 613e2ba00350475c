"""The parts of a page that show a player's own points and items."""

from django.template.loader import render_to_string

from economy import wallets
from economy.models import Item
from games.engine.items import EXTENSION_SECONDS


def header(purse: wallets.Purse) -> str:
    return render_to_string("economy/_purse.html", {"purse": purse}) if purse.is_open else ""


def tray(purse: wallets.Purse) -> str:
    # Double points come first, so that the extension keeps its place when they go.
    items = Item.objects.order_by("key") if purse.is_open else Item.objects.none()
    shelf = [(item, purse.items[item.key]) for item in items]
    return render_to_string("games/_tray.html", {"shelf": shelf, "seconds": EXTENSION_SECONDS})
