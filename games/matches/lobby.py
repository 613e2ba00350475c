"""Sitting down: a new match, its seats, its stakes and its first clock."""

from random import SystemRandom

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.refusals import Code, Refusal
from economy import stakes
from games.engine import fair_dice, roster, storage
from games.engine.table import Table
from games.matches import clock, commitments, orders
from games.matches.orders import Order
from games.models import Match, Seat, Status


class AlreadyPlaying(Refusal):
    def __init__(self, match: Match) -> None:
        super().__init__(Code.ALREADY_PLAYING, _("Finish this match before you start another."))
        self.match = match


def matches_in_play(player_id: int) -> QuerySet[Match]:
    in_play = Match.objects.filter(seats__player=player_id, seats__playing=True)
    return in_play.order_by("-seats__exclusive", "mode", "-created_at")


@transaction.atomic
def open_against_bots(player_id: int, order: Order) -> Match:
    orders.check(order)
    _admit(player_id, order)
    tier = orders.tier_of(order)
    match = Match(
        game=order.game.key,
        mode=order.mode,
        seat_count=order.seats,
        stake=order.stake,
        unlimited=bool(tier and tier.unlimited),
        bot_level=orders.bot_level(order, tier),
        secret=commitments.take_secret(player_id),
    )
    person = Seat(
        number=0,
        player_id=player_id,
        seed=order.seed,
        saw_commitment=order.commitment == match.commitment,
        playing=True,
        exclusive=order.exclusive,
    )
    names = roster.draw(order.seats - 1, SystemRandom())
    bots = [Seat(number=number, bot_name=name) for number, name in enumerate(names, start=1)]
    _start(match, order, [person, *bots])
    return match


def _admit(player_id: int, order: Order) -> None:
    """The lock makes a double tap one match, and keeps a suspension from missing this one."""
    if not Player.objects.locked(player_id).is_welcome:
        raise Refusal(Code.FORBIDDEN, _("This account is suspended."))
    if order.exclusive and (
        seat := Seat.objects.filter(player=player_id, playing=True, exclusive=True).first()
    ):
        raise AlreadyPlaying(seat.match)


def _start(match: Match, order: Order, seats: list[Seat]) -> None:
    people = {seat.player_id: seat for seat in seats if seat.player_id}
    if match.stake:
        staked = stakes.set_aside(match.pk, people, match.stake, or_what_they_have=match.unlimited)
        for player_id, amount in staked.items():
            people[player_id].set_aside = amount
    match.mix = fair_dice.mix(seat.seed for seat in seats)
    bots = [seat.player_id is None for seat in seats]
    table = Table.start(order.game, order.mode, staked=match.stake > 0, bots=bots, dice=match.dice)
    match.status, match.state = Status.RUNNING, storage.dump(table)
    clock.restart(match, table)
    match.save()
    for seat in seats:
        seat.match = match
    Seat.objects.bulk_create(seats)
    clock.wake_if_near(match)
