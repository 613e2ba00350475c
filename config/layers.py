"""The two channel layers. Both can be sent to from any thread, with no event loop of its own."""

import asyncio
from typing import Any

from channels.layers import InMemoryChannelLayer
from channels_redis.pubsub import RedisPubSubChannelLayer
from redis import Redis
from redis.backoff import NoBackoff
from redis.retry import Retry


class InProcessLayer(InMemoryChannelLayer):
    """For when everything runs in one process."""

    _socket_loop: asyncio.AbstractEventLoop | None = None

    async def new_channel(self, prefix: str = "specific.") -> str:
        self._socket_loop = asyncio.get_running_loop()
        return await super().new_channel(prefix)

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
        # The one retry replaces a connection from before a restart. More would hold up a move.
        self._redis = Redis.from_url(
            url, socket_connect_timeout=1, socket_timeout=1, retry=Retry(NoBackoff(), 1)
        )

    def publish(self, group: str, message: dict[str, Any]) -> None:
        """`async_to_sync(group_send)` would make a loop and a connection for each message."""
        self._redis.publish(self._group_prefix + group, self._serializer.serialize(message))
