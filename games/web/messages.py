"""Reads what a socket sends, and words the answer when it is refused."""

import json
from typing import Any

from django.utils.html import format_html
from django.utils.translation import gettext as _

from accounts.refusals import Code, Refusal
from games.engine import fields
from games.engine.commands import Command, Leave, Resume, read_command
from games.engine.contract import AnyGame
from games.engine.errors import RuleError
from games.matches import play

LONGEST_MESSAGE = 1024
PONG = '<div id="pulse" hidden></div>'


def decode(text: str | None) -> dict[str, Any]:
    if len(text or "") > LONGEST_MESSAGE:
        too_long = _("A message may have at most %(most)d characters.")
        raise Refusal(Code.TOO_LARGE, too_long % {"most": LONGEST_MESSAGE})
    try:
        message = json.loads(text or "")
    except (ValueError, RecursionError):
        message = None
    if not isinstance(message, dict):
        raise Refusal(Code.MALFORMED, _("A message must be a JSON object, sent as text."))
    return message


def read_move(game: AnyGame, message: dict[str, Any]) -> tuple[int | None, Command]:
    """The version that the player saw, and their command."""
    try:
        command = read_command(game, message)
        if isinstance(command, Leave | Resume):
            return None, command
        return fields.whole_number(message, "version"), command
    except RuleError as error:
        raise play.refusal_for(error) from None


def notice(refusal: Refusal) -> str:
    return format_html(
        '<p id="refusal" data-code="{}" role="alert">{}</p>', refusal.code, refusal.message
    )


def room_version(version: int) -> str:
    return format_html('<div id="room-version" data-version="{}" hidden></div>', version)
