"""The whole hall in one process: daphne on the main thread, a Celery worker and beat beside it."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from celery.beat import EmbeddedService
from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server

from config.celery import app

#: A larger socket message is cut off before it is read.
LARGEST_FRAME_BYTES = 256 * 1024


def run_web(host: str, port: int, on_ready: Callable[[], None]) -> bool:
    """Serve until SIGINT or SIGTERM. False if the address could not be had."""
    from config.asgi import application

    def announce_if_listening() -> None:
        if server.listening_addresses:
            on_ready()

    server = Server(
        application,
        endpoints=build_endpoint_description_strings(host=host, port=port),
        ready_callable=announce_if_listening,
        websocket_max_message_size=LARGEST_FRAME_BYTES,
        websocket_max_frame_size=LARGEST_FRAME_BYTES,
    )
    server.run()
    return bool(server.listening_addresses)


@contextmanager
def celery_in_threads() -> Iterator[None]:
    """The threads are daemons: a task that exit cuts short rolls back, and is swept up later."""
    worker = app.WorkController(
        pool_cls="solo",
        concurrency=1,
        without_heartbeat=True,
        without_mingle=True,
        without_gossip=True,
    )
    threading.Thread(target=worker.start, name="worker", daemon=True).start()
    beat: Any = EmbeddedService(app, thread=True)
    beat.start()
    try:
        yield
    finally:
        beat.stop()
