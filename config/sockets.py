"""Cuts off a client that floods its socket, before the application has to look at any of it."""

from typing import Any

from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings

from accounts import limits
from games.web.messages import FLOODED, LONGEST_MESSAGE


class GuardedSocket(WebSocketProtocol):
    window = 0
    weight = 0
    transport: Any

    def processData(self) -> bool:
        """One read can bring thousands of frames, and the other sockets would wait for them all."""
        return not self.muted and super().processData()

    def onFrameBegin(self) -> None:
        """Every frame counts, pings and empty pieces too, and a long one counts as many."""
        window, frame = limits.SOCKET_MESSAGES.window(), self.current_frame
        if window != self.window:
            self.window, self.weight = window, 0
        self.weight += 1 + (frame.length if frame else 0) // LONGEST_MESSAGE
        super().onFrameBegin()
        if settings.RATE_LIMITS and self.weight > 2 * limits.SOCKET_MESSAGES.most:
            self.cut_off()

    def serverSend(self, content: str | bytes, binary: bool = False) -> None:
        """A frame that crosses a close is dropped. Daphne would fail the consumer over it."""
        if self.state not in (self.STATE_CLOSING, self.STATE_CLOSED):
            super().serverSend(content, binary)  # type: ignore[no-untyped-call]

    def cut_off(self) -> None:
        self.muted = True
        backlog: Any = self.application_queue
        while not backlog.empty():
            backlog.get_nowait()
        backlog.put_nowait({"type": "websocket.disconnect", "code": FLOODED})
        self.sendClose(FLOODED)
        # Autobahn would go on reading until the client agreed to close.
        self.transport.pauseProducing()
