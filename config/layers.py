"""The two channel layers. Both can be sent to from any thread, with no event loop of its own."""

import asyncio
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from typing import Any

from channels.layers import InMemoryChannelLayer
from channels_redis.pubsub import RedisPubSubChannelLayer
from redis import ConnectionPool, RedisError


class InProcessLayer(InMemoryChannelLayer):
    """For when everything runs in one process."""

    _socket_loop: asyncio.AbstractEventLoop | None = None

    def __init__(self) -> None:
        # By default a socket that has been open for a day silently drops out of its groups.
        super().__init__(group_expiry=sys.maxsize)

    async def new_channel(self, prefix: str = "specific.") -> str:
        self._socket_loop = asyncio.get_running_loop()
        return await super().new_channel(prefix)

    async def forget(self, channel: str, groups: Iterable[str]) -> None:
        for group in groups:
            await self.group_discard(group, channel)
        self.channels.pop(channel, None)

    def publish(self, group: str, message: dict[str, Any]) -> None:
        """The queues are not thread-safe, and a send from outside would not wake the loop."""
        loop = self._socket_loop
        if loop and loop.is_running():
            asyncio.run_coroutine_threadsafe(self.group_send(group, message), loop)


class RedisLayer(RedisPubSubChannelLayer):
    """Unlike the list-based layer, pub/sub keeps idle sockets and outlives a Redis restart."""

    def __init__(self, url: str, prefix: str) -> None:
        super().__init__(hosts=[url], prefix=prefix)
        self._group_prefix = f"{prefix}__group__"
        self._pool = ConnectionPool.from_url(url, socket_connect_timeout=1, socket_timeout=1)
        self._idle: list[Any] = []
        # Every socket of a table gets the same bytes, and none changes what it is given.
        self._read = lru_cache(maxsize=16)(self._serializer.deserialize)

    async def forget(self, channel: str, groups: Iterable[str]) -> None:
        """By itself the layer frees a channel only if a `receive` on it is cancelled."""
        layer = self._get_layer()  # type: ignore[no-untyped-call]
        layer.channels.pop(channel, None)
        for group in groups:
            with suppress(RedisError):
                await layer.group_discard(group, channel)
        with suppress(RedisError):
            await layer._get_shard(channel).unsubscribe(channel)

    def deserialize(self, message: bytes) -> Any:
        return self._read(message)

    def publish(self, group: str, message: dict[str, Any]) -> None:
        """`async_to_sync(group_send)` would make a loop and a connection for each message."""
        command = "PUBLISH", self._group_prefix + group, self._serializer.serialize(message)
        try:
            self._run(*command)
        except RedisError:
            # One more try replaces a connection from before a restart. More would hold up a move.
            self._run(*command)

    def _run(self, *command: str | bytes) -> None:
        """On a bare connection, which mends itself when next used. A client costs more."""
        try:
            connection = self._idle.pop()
        except IndexError:
            connection = self._pool.make_connection()
        try:
            connection.send_command(*command)
            connection.read_response()
        finally:
            self._idle.append(connection)
