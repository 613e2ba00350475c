"""What a web process loads: the application, and the heartbeat which shows that it is up."""

import django

django.setup()

from config.routing import application  # noqa: E402
from games.matches import heartbeat  # noqa: E402

heartbeat.start()

__all__ = ["application"]
