"""A relay on loopback that makes a server as far away as a mobile network does.

A browser's own throttling charges nothing for opening a connection, and this does.
"""

import asyncio
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass


@dataclass
class Direction:
    """One way of the link, whose bandwidth all connections share."""

    bits_a_second: float
    delay: float
    free_at: float = 0
    carried: int = 0

    def arrival(self, size: int, not_before: float) -> float:
        self.carried += size
        self.free_at = max(self.free_at, asyncio.get_running_loop().time())
        self.free_at += 8 * size / self.bits_a_second
        return max(self.free_at, not_before) + self.delay

    async def carry(
        self, source: asyncio.StreamReader, target: asyncio.StreamWriter, not_before: float
    ) -> None:
        loop, arrives_at = asyncio.get_running_loop(), not_before
        with suppress(OSError):
            while packet := await source.read(1460):
                # Timers that fall due at the same moment may run in any order.
                arrives_at = max(self.arrival(len(packet), not_before), arrives_at + 1e-6)
                loop.call_at(arrives_at, _deliver, target, packet)
        loop.call_at(arrives_at + self.delay, target.close)


def _deliver(target: asyncio.StreamWriter, packet: bytes) -> None:
    if not target.is_closing():
        target.write(packet)


@contextmanager
def relay(port: int, up: Direction, down: Direction) -> Iterator[int]:
    """Give a port of this machine that leads to `port`, slowly."""

    async def connect(from_client: asyncio.StreamReader, to_client: asyncio.StreamWriter) -> None:
        shaken_at = asyncio.get_running_loop().time() + up.delay + down.delay
        with suppress(asyncio.CancelledError):
            from_server, to_server = await asyncio.open_connection("127.0.0.1", port)
            await asyncio.gather(
                up.carry(from_client, to_server, shaken_at), down.carry(from_server, to_client, 0)
            )

    async def serve() -> None:
        async with await asyncio.start_server(connect, sock=listener):
            await asyncio.to_thread(done.wait)

    listener, done = socket.create_server(("127.0.0.1", 0)), threading.Event()
    thread = threading.Thread(target=asyncio.run, args=[serve()])
    thread.start()
    try:
        yield listener.getsockname()[1]
    finally:
        done.set()
        thread.join()
