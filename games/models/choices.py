"""The fixed lists that rows choose from."""

from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.engine.catalog import GAMES
from games.engine.contract import LEVEL_NAMES
from games.engine.modes import Mode

MODE_NAMES = {mode: _(mode.policy.name) for mode in Mode}


def game_choices() -> list[tuple[str, str]]:
    return [(key, gettext(game.name)) for key, game in GAMES.items()]


def mode_choices() -> list[tuple[str, str]]:
    return [(mode.value, str(name)) for mode, name in MODE_NAMES.items()]


def level_choices() -> list[tuple[str, str]]:
    return [(level.value, gettext(name)) for level, name in LEVEL_NAMES.items()]


class Status(models.TextChoices):
    WAITING = "waiting", _("Waiting")
    RUNNING = "running", _("Running")
    FINISHED = "finished", _("Finished")
    VOID = "void", _("Void")


class Verdict(models.TextChoices):
    WON = "won", _("Won")
    DREW = "drew", _("Drew")
    LOST = "lost", _("Lost")
    NEITHER = "neither", _("No win or loss")
