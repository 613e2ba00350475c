import errno
import socket
from argparse import ArgumentParser
from contextlib import nullcontext, suppress
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import connection

from config import database_faults, server, static_files
from games import tasks
from games.matches import heartbeat


class Command(BaseCommand):
    help = "Migrate, then serve the site and run its clocks, all in this process."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="The address to listen on.")
        parser.add_argument("--port", type=int, default=settings.PORT, help="Default: $PORT.")
        parser.add_argument(
            "--web-only",
            action="store_true",
            help="Leave migrations, the Celery worker and beat to other processes.",
        )

    def handle(self, *args: Any, host: str, port: int, web_only: bool, **options: Any) -> None:
        if web_only and not settings.REDIS_URL:
            raise CommandError("--web-only needs REDIS_URL, to reach the worker.")
        port = claimable_port(host, port)
        with suppress(KeyboardInterrupt):
            if not web_only:
                prepare_database()
            static_files.collect()
            settings.WHITENOISE_USE_FINDERS = settings.DEBUG
            tasks.prepare_bots()
            with nullcontext() if web_only else server.celery_in_threads():
                if not server.run_web(host, port, lambda: self.show_address(host, port)):
                    raise CommandError(f"Cannot listen on {host}:{port}.")

    def show_address(self, host: str, port: int) -> None:
        self.stdout.write(f"Dice Hall is open at http://{host}:{port}/ (Ctrl-C closes it)")
        self.stdout.flush()


def claimable_port(host: str, port: int) -> int:
    """Check that the port can be had, before any other work is done. 0 becomes a free one."""
    try:
        with socket.create_server((host, port)) as probe:
            return int(probe.getsockname()[1])
    except (OSError, OverflowError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise CommandError(f"Port {port} is already in use. Set PORT to another.") from None
        raise CommandError(f"Cannot listen on {host}:{port}: {error}") from None


def prepare_database() -> None:
    database_faults.check_for_damage()
    call_command("migrate", interactive=False, verbosity=0)
    # This process is the whole hall, so even the quickest restart was an outage.
    heartbeat.end_outage()
    connection.close()
