import zlib
from typing import Any

from django.template.loader import render_to_string
from django.utils.translation import gettext

from games.engine import catalog
from games.engine.time_controls import STANDARD, TIME_CONTROLS
from games.web.presenters import PRESENTERS


def draw(listing: dict[str, list[dict[str, Any]]]) -> str:
    named = {
        kind: [_in_this_language(table) for table in tables] for kind, tables in listing.items()
    }
    return render_to_string(
        "games/_listing.html", {**named, "digest": f"{zlib.crc32(repr(named).encode()):x}"}
    )


def _in_this_language(table: dict[str, Any]) -> dict[str, Any]:
    seats = [
        seat | {"name": gettext(seat["name"])} if seat["bot"] else seat for seat in table["seats"]
    ]
    rules = catalog.rule_sets(table["game"])[table["rules"]].rules
    clock = TIME_CONTROLS[table.get("clock", STANDARD.key)]
    name, unusual_clock = PRESENTERS[table["game"]].name, "" if clock is STANDARD else clock.name
    return table | {"name": name, "rules": rules, "clock": unusual_clock, "seats": seats}
