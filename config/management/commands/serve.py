import errno
import hashlib
import socket
from argparse import ArgumentParser
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import BaseCommand, CommandError, call_command
from django.db import OperationalError, connection

from config import server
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
            collect_static_files()
            # The files are collected now, whatever was there when the settings were read.
            settings.WHITENOISE_USE_FINDERS = settings.DEBUG
            tasks.prepare_bots()
            with nullcontext() if web_only else server.celery_in_threads():
                if not server.run_web(host, port, lambda: self.show_address(host, port)):
                    raise CommandError(f"Cannot listen on {host}:{port}.")

    def show_address(self, host: str, port: int) -> None:
        self.stdout.write(f"Dice Hall is open at http://{host}:{port}/ (Ctrl-C closes it)")
        self.stdout.flush()


def claimable_port(host: str, port: int) -> int:
    """Fail before any other work is done. Port 0 becomes a free one."""
    try:
        with socket.create_server((host, port)) as probe:
            return int(probe.getsockname()[1])
    except (OSError, OverflowError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise CommandError(f"Port {port} is already in use. Set PORT to another.") from None
        raise CommandError(f"Cannot listen on {host}:{port}: {error}") from None


def prepare_database() -> None:
    try:
        call_command("migrate", interactive=False, verbosity=0)
    except OperationalError as error:
        raise CommandError(f"Cannot use the database: {error}") from None
    # This process is the whole hall, so even the quickest restart was an outage.
    heartbeat.end_outage()
    connection.close()


def collect_static_files() -> None:
    """Compressing them takes a second, so a restart does it only if one has changed."""
    found = (each for finder in finders.get_finders() for each in finder.list([]))
    stats = ((name, Path(storage.path(name)).stat()) for name, storage in found)
    sources = repr(sorted((name, stat.st_size, stat.st_mtime_ns) for name, stat in stats))
    stamp = Path(settings.STATIC_ROOT) / ".collected"
    digest = hashlib.sha256(f"{settings.STORAGES}{sources}".encode()).hexdigest()
    if not (stamp.exists() and stamp.read_text() == digest):
        call_command("collectstatic", interactive=False, clear=True, verbosity=0)
        stamp.write_text(digest)
