"""Plays a match of each game over the JSON API:  python bot.py http://127.0.0.1:8000 TOKEN"""

import json
import sys
from typing import Any
from urllib.request import Request, urlopen


def call(path: str, body: dict[str, Any] | None = None) -> Any:
    headers = {"Authorization": f"Bearer {sys.argv[2]}", "Content-Type": "application/json"}
    data = None if body is None else json.dumps(body).encode()
    with urlopen(Request(f"{sys.argv[1].rstrip('/')}/api/v1{path}", data, headers)) as response:
        return json.load(response)


def dice_move(view: dict[str, Any]) -> dict[str, Any]:
    """Chase the commonest face, then fill the box worth most."""
    dice, options = view["dice"], view["options"]
    hold = [at for at, face in enumerate(dice) if face == max(dice, key=dice.count)]
    if view["rolls_left"] and len(hold) < 5:
        return {"type": "roll", "hold": hold}
    return {"type": "score", "category": max(options, key=options.get), "confirm_zero": True}


def liars_move(view: dict[str, Any]) -> dict[str, Any]:
    """Raise on the commonest face, until the bidding passes what two hands usually hold."""
    quantity = view["bids"][-1]["quantity"] + 1 if view["bids"] else 2
    face = max(view["hand"], key=view["hand"].count)
    return (
        {"type": "challenge"}
        if quantity > 4
        else {"type": "bid", "quantity": quantity, "face": face}
    )


def dudo_move(view: dict[str, Any]) -> dict[str, Any]:
    """Raise on the commonest face, while its own dice and a third of the others bear that out."""
    hand, last = view["hand"], view["bids"][-1] if view["bids"] else None
    face = max(range(2, 7), key=hand.count)
    if last is None:
        return {"type": "bid", "quantity": 1, "face": face}
    if view["palifico"] or last["face"] == 1:
        return {"type": "challenge"}
    expected = hand.count(face) + hand.count(1) + (sum(view["dice_left"]) - len(hand)) / 3
    quantity = last["quantity"] + (face <= last["face"])
    if quantity > expected:
        return {"type": "challenge"}
    return {"type": "bid", "quantity": quantity, "face": face}


for game, choose in (("dice", dice_move), ("liars_dice", liars_move), ("dudo", dudo_move)):
    match = call("/matches", {"game": game, "mode": "practice", "seats": 2})
    while match["status"] == "running":
        path, version = f"/matches/{match['id']}", match["version"]
        if match["turn"] == match["you"]:
            match = call(f"{path}/moves", {"version": version, **choose(match["view"])})
        else:
            match = call(f"{path}?after={version}")
    print(game, match["id"], "won" if match["you"] in match["result"]["winners"] else "lost")
