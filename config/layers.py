"""The two channel layers. Both can be sent to from any thread, with no event loop of its own."""

import asyncio
import sys
from collections import OrderedDict
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from channels.layers import InMemoryChannelLayer
from channels_redis.pubsub import RedisPubSubChannelLayer
from redis import ConnectionPool, RedisError

MESSAGES_KNOWN = 64
#: Publishes only if the group has a listener besides the process that runs this.
PUBLISH_TO_OTHERS = """
if redis.call('PUBSUB', 'NUMSUB', ARGV[1])[2] > 1 then redis.call('PUBLISH', ARGV[1], ARGV[2]) end
"""


class InProcessLayer(InMemoryChannelLayer):
    """Passes messages in memory, for when everything runs in one process."""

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
        """Send from any thread, by way of the sockets' loop: the queues are not thread-safe."""
        loop = self._socket_loop
        if loop and loop.is_running():
            asyncio.run_coroutine_threadsafe(self.group_send(group, message), loop)

    hand_over = publish


class RedisLayer(RedisPubSubChannelLayer):
    """Passes messages by pub/sub, which keeps idle sockets and outlives a Redis restart."""

    def __init__(self, url: str, prefix: str) -> None:
        super().__init__(hosts=[url], prefix=prefix)
        self._group_prefix = f"{prefix}__group__"
        self._pool = ConnectionPool.from_url(url, socket_connect_timeout=1, socket_timeout=1)
        self._idle: list[Any] = []
        #: The latest messages by their bytes. Most are for the process that sent them, every
        #: socket of a table gets the same, and none changes what it is given.
        self._known: OrderedDict[bytes, Any] = OrderedDict()

    async def forget(self, channel: str, groups: Iterable[str]) -> None:
        """Free a channel. By itself the layer does so only if a `receive` on it is cancelled."""
        layer = self._get_layer()  # type: ignore[no-untyped-call]
        layer.channels.pop(channel, None)
        for group in groups:
            with suppress(RedisError):
                await layer.group_discard(group, channel)
        with suppress(RedisError):
            await layer._get_shard(channel).unsubscribe(channel)

    def deserialize(self, message: bytes) -> Any:
        return self._known.get(message) or self._note(
            message, self._serializer.deserialize(message)
        )

    def _note(self, packed: bytes, message: Any) -> Any:
        self._known[packed] = message
        if len(self._known) > MESSAGES_KNOWN:
            self._known.popitem(last=False)
        return message

    def publish(self, group: str, message: dict[str, Any]) -> None:
        """Send from any thread. `async_to_sync` would make a loop and a connection each time."""
        self._send("PUBLISH", self._group_prefix + group, self._packed(message))

    def hand_over(self, group: str, message: dict[str, Any]) -> None:
        """Publish, but give this process's own sockets the message without a trip through Redis.

        They get it twice if others listen too, who may miss it as ours come and go.
        """
        name = self._group_prefix + group
        for loop, layer in list(self._layers.items()):
            if name in layer.groups and loop.is_running():
                packed = self._packed(message)
                # The others first: a waiting call of ours stops listening as soon as it has heard.
                try:
                    self._send("EVAL", PUBLISH_TO_OTHERS, "0", name, packed)
                finally:
                    loop.call_soon_threadsafe(_put, layer, name, packed)
                return
        self.publish(group, message)

    def _packed(self, message: dict[str, Any]) -> bytes:
        packed: bytes = self._serializer.serialize(message)
        self._note(packed, message)
        return packed

    def _send(self, *command: str | bytes) -> None:
        try:
            self._run(*command)
        except RedisError:
            # One more try replaces a connection from before a restart. More would hold up a move.
            self._run(*command)

    def _run(self, *command: str | bytes) -> None:
        """Run a command on a bare connection, which mends itself and costs less than a client."""
        try:
            connection = self._idle.pop()
        except IndexError:
            connection = self._pool.make_connection()
        try:
            connection.send_command(*command)
            connection.read_response()
        finally:
            self._idle.append(connection)


def _put(layer: Any, group: str, packed: bytes) -> None:
    for channel in layer.groups.get(group, ()):
        if channel in layer.channels:
            layer.channels[channel].put_nowait(packed)
