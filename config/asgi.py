"""What a web process loads: the application, and the rounds that show that it is up."""

from typing import Any

import django

django.setup()

from config import routing  # noqa: E402
from games.live import background  # noqa: E402


async def application(scope: Any, receive: Any, send: Any) -> None:
    # Daphne has no start-up event. `dicehall serve` starts the rounds without waiting for this.
    background.start()
    await routing.application(scope, receive, send)
