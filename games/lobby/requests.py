"""The kind of match that a player asks for, and whether the hall has such a table."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from accounts.refusals import Code, Refusal
from games.engine import fair_dice
from games.engine.contract import AnyGame
from games.engine.dice.game import DICE
from games.engine.table import Mode
from games.models import BotLevel, Tier


@dataclass(frozen=True)
class Seed:
    text: str = ""
    #: The commitment that the player had been shown when they chose it.
    commitment: str = ""


@dataclass(frozen=True)
class MatchRequest:
    game: AnyGame
    mode: Mode
    seats: int
    stake: int = 0
    bot_level: str = BotLevel.NORMAL
    seed: Seed = Seed()
    with_people: bool = False
    listed: bool = False


def check(wanted: MatchRequest) -> None:
    check_seed(wanted.seed)
    if wanted.seats not in wanted.game.seat_counts:
        counts = {"least": wanted.game.seat_counts[0], "most": wanted.game.seat_counts[-1]}
        raise _no_such_table(_("This game seats from %(least)d to %(most)d.") % counts)
    if wanted.mode is Mode.DAILY and (
        wanted.seats > 1 or wanted.with_people or wanted.game is not DICE
    ):
        raise _no_such_table(_("The daily challenge is solo Dice."))
    if wanted.seats == 1 and wanted.mode not in (Mode.PRACTICE, Mode.DAILY):
        raise _no_such_table(_("Only practice and the daily can be played alone."))
    if wanted.mode is Mode.RANKED and wanted.seats != 2:
        raise _no_such_table(_("A ranked match has two seats."))
    if wanted.stake and wanted.mode is not Mode.FRIENDLY:
        raise _no_such_table(_("Only a friendly match can have a stake."))
    _check_opponents(wanted)


def _check_opponents(wanted: MatchRequest) -> None:
    friendly = wanted.mode is Mode.FRIENDLY
    if wanted.with_people and wanted.mode is Mode.PRACTICE:
        raise _no_such_table(_("Practice is against bots."))
    if wanted.listed and not (friendly and wanted.with_people):
        raise _no_such_table(_("Only a table for friends can be listed."))
    if friendly and not (wanted.with_people or wanted.stake or wanted.game.stake_optional):
        raise _no_such_table(_("Against the house this game needs a stake. Practice has none."))


def check_seed(seed: Seed) -> None:
    if seed.text and not fair_dice.SEED.fullmatch(seed.text):
        raise Refusal(Code.MALFORMED, _("A seed is 1 to 64 of the characters A-Z a-z 0-9 _ -."))


def tier_of(wanted: MatchRequest) -> Tier | None:
    if not wanted.stake:
        return None
    tier = Tier.objects.filter(game=wanted.game.key, seats=wanted.seats, stake=wanted.stake).first()
    if tier is None:
        raise _no_such_table(_("There is no table with that stake for that many players."))
    return tier


def bot_level(wanted: MatchRequest, tier: Tier | None) -> str:
    if tier:
        return tier.bot_level
    return BotLevel.EXPERT if wanted.mode is Mode.RANKED else wanted.bot_level


def _no_such_table(message: str) -> Refusal:
    return Refusal(Code.MALFORMED, message)
