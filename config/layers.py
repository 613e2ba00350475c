"""The channel layer for when everything runs in one process."""

import asyncio
from typing import Any

from channels.layers import InMemoryChannelLayer


class InProcessLayer(InMemoryChannelLayer):
    """Hands sends from other threads to the sockets' own loop.

    The stock layer's queues are not thread-safe: a send from the worker's thread would not wake
    the loop, and the frame would wait for whatever woke it next.
    """

    _socket_loop: asyncio.AbstractEventLoop | None = None

    async def new_channel(self, prefix: str = "specific.") -> str:
        self._socket_loop = asyncio.get_running_loop()
        return await super().new_channel(prefix)

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        loop = self._socket_loop
        if loop is asyncio.get_running_loop():
            await super().group_send(group, message)
        elif loop and loop.is_running():
            asyncio.run_coroutine_threadsafe(super().group_send(group, message), loop)
