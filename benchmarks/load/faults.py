"""The ways in which a part of the stack is made to fail. Each returns once it is back."""

import signal
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from random import Random

from redis import Redis

from deploy.programs import Program, start_together
from deploy.stack import Stack


@dataclass(frozen=True)
class Fault:
    name: str
    #: Takes the seconds for which the part stays down.
    strike: Callable[[float], None]
    #: Whether no player can move meanwhile, so that only the heartbeat can save their clocks.
    is_outage: bool = False


def kinds(stack: Stack) -> list[Fault]:
    backing, (web1, web2) = stack.services, stack.webs
    return [
        Fault("kill web1", _stopping([web1])),
        Fault("kill web2", _stopping([web2])),
        Fault("kill both daphnes", _stopping(stack.webs), is_outage=True),
        Fault("kill the worker", _stopping([stack.worker])),
        Fault("kill beat", _stopping([stack.beat])),
        Fault("restart Redis", _stopping([backing.redis]), is_outage=True),
        Fault("empty Redis", lambda _seconds: _empty(stack.settings["REDIS_URL"])),
        Fault("restart PostgreSQL", _stopping([backing.postgres], signal.SIGINT), is_outage=True),
        # This is PostgreSQL's immediate shutdown, after which it has to recover from its log.
        Fault("crash PostgreSQL", _stopping([backing.postgres], signal.SIGQUIT), is_outage=True),
    ]


def schedule(
    faults: list[Fault], count: int, chance: Random, clock: float
) -> Iterator[tuple[Fault, float]]:
    """Every kind comes before any comes again, and an outage first outlasts a whole clock."""

    def endless() -> Iterator[tuple[Fault, float]]:
        for fault in chance.sample(faults, len(faults)):
            yield fault, clock + 1 if fault.is_outage else 0
        while True:
            for fault in chance.sample(faults, len(faults)):
                yield fault, chance.choice([0, 0, 0, 0.5, 1, 2, 4, clock + 1])

    return islice(endless(), count)


def _stopping(
    programs: Sequence[Program], how: signal.Signals = signal.SIGKILL
) -> Callable[[float], None]:
    def strike(seconds: float) -> None:
        for program in programs:
            program.stop(how)
        time.sleep(seconds)
        start_together(programs)

    return strike


def _empty(url: str) -> None:
    with Redis.from_url(url) as redis:
        redis.flushall()
