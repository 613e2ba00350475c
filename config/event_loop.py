"""Daphne, on uvloop. Daphne makes its loop as it is imported, so this has to come first."""

import asyncio

import uvloop

asyncio.set_event_loop_policy(uvloop.EventLoopPolicy())

from daphne.server import Server, twisted_loop  # noqa: E402

__all__ = ["Server", "twisted_loop"]
