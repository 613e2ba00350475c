"""How long a move may take, at a table whose mode has a move clock."""

from dataclasses import dataclass

from games.engine.words import gettext_noop


@dataclass(frozen=True)
class TimeControl:
    #: Stored with the match, and called `clock` in the API and in a record.
    key: str
    #: Marked for translation, but not translated.
    name: str
    #: None means the time that the operator has set for the game.
    seconds: float | None = None


STANDARD = TimeControl("standard", gettext_noop("Standard"))

TIME_CONTROLS = {each.key: each for each in (STANDARD,)}
