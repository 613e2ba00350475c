"""The one question of whether people may meet, which every way of seating them together asks.

An app that keeps people apart adds its rule to `RULES` when it is ready.
"""

from collections.abc import Callable, Iterable

from django.utils.translation import gettext as _

from accounts.refusals import Code, Refusal

#: Given a player's id and some others', returns those of the others whom they may not meet.
Rule = Callable[[int, set[int]], Iterable[int]]

RULES: list[Rule] = []


def kept_apart(player_id: int, others: Iterable[int | None]) -> set[int]:
    """Those of the others whom this player may not meet. None stands for a bot."""
    people = {other for other in others if other is not None and other != player_id}
    return {other for rule in RULES if people for other in rule(player_id, people)}


def require(player_id: int, others: Iterable[int | None]) -> None:
    """Raise a Refusal unless the player may meet them all. It never says whom, or why."""
    if kept_apart(player_id, others):
        raise refusal()


def refusal() -> Refusal:
    """The one answer for everyone who is turned away, so that none can tell what did it."""
    return Refusal(Code.FORBIDDEN, _("You cannot play with these players."))
