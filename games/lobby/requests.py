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
class Order:
    game: AnyGame
    mode: Mode
    seats: int
    stake: int = 0
    bot_level: str = BotLevel.NORMAL
    seed: Seed = Seed()
    with_people: bool = False
    listed: bool = False


def check(order: Order) -> None:
    check_seed(order.seed)
    if order.seats not in order.game.seat_counts:
        counts = {"least": order.game.seat_counts[0], "most": order.game.seat_counts[-1]}
        raise _no_such_table(_("This game seats from %(least)d to %(most)d.") % counts)
    if order.mode is Mode.DAILY and (
        order.seats > 1 or order.with_people or order.game is not DICE
    ):
        raise _no_such_table(_("The daily challenge is solo Dice."))
    if order.seats == 1 and order.mode not in (Mode.PRACTICE, Mode.DAILY):
        raise _no_such_table(_("Only practice and the daily can be played alone."))
    if order.mode is Mode.RANKED and order.seats != 2:
        raise _no_such_table(_("A ranked match has two seats."))
    if order.stake and order.mode is not Mode.FRIENDLY:
        raise _no_such_table(_("Only a friendly match can have a stake."))
    _check_opponents(order)


def _check_opponents(order: Order) -> None:
    friendly = order.mode is Mode.FRIENDLY
    if order.with_people and order.mode is Mode.PRACTICE:
        raise _no_such_table(_("Practice is against bots."))
    if order.listed and not (friendly and order.with_people):
        raise _no_such_table(_("Only a table for friends can be listed."))
    if friendly and not (order.with_people or order.stake or order.game.stake_optional):
        raise _no_such_table(_("Against the house this game needs a stake. Practice has none."))


def check_seed(seed: Seed) -> None:
    if seed.text and not fair_dice.SEED.fullmatch(seed.text):
        raise Refusal(Code.MALFORMED, _("A seed is 1 to 64 of the characters A-Z a-z 0-9 _ -."))


def tier_of(order: Order) -> Tier | None:
    if not order.stake:
        return None
    tier = Tier.objects.filter(game=order.game.key, seats=order.seats, stake=order.stake).first()
    if tier is None:
        raise _no_such_table(_("There is no table with that stake for that many players."))
    return tier


def bot_level(order: Order, tier: Tier | None) -> str:
    if tier:
        return tier.bot_level
    return BotLevel.EXPERT if order.mode is Mode.RANKED else order.bot_level


def _no_such_table(message: str) -> Refusal:
    return Refusal(Code.MALFORMED, message)
