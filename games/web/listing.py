import zlib
from typing import Any

from django.template.loader import render_to_string

from games.web.presenters import PRESENTERS


def draw(listing: dict[str, list[dict[str, Any]]]) -> str:
    named = {
        kind: [table | {"name": PRESENTERS[table["game"]].name} for table in tables]
        for kind, tables in listing.items()
    }
    return render_to_string(
        "games/_listing.html", {**named, "digest": f"{zlib.crc32(repr(named).encode()):x}"}
    )
