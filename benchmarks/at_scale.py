"""Times the audit and the heavier pages in a hall of 100,000 players and a million transfers.

python -m benchmarks.at_scale                         # on SQLite
scripts/with-services python -m benchmarks.at_scale   # on PostgreSQL
"""

import os
import statistics
import sys
import tempfile
import time
import tracemalloc

import django

PLAYERS, TRANSFERS = 100_000, 1_000_000
PAGES = [
    "/admin/",
    "/admin/accounts/player/",
    "/admin/accounts/player/?q=player777",
    "/admin/accounts/player/?standing=suspended",
    "/admin/accounts/player/?p=900",
    "/admin/accounts/player/777/change/",
    "/admin/economy/transfer/",
    "/admin/economy/transfer/?q=player777",
    "/admin/economy/transfer/?reason__exact=bonus",
    "/admin/economy/transfer/?asset__exact=points",
    "/admin/economy/transfer/?p=9000",
    "/admin/games/match/",
    "/admin/games/match/?q=player777",
    "/admin/games/match/?status__exact=running",
    "/admin/games/match/?game__exact=dice&mode__exact=ranked",
    "/admin/staff/action/",
    "/admin/games/tier/",
    "/players/player777/",
    "/leaderboard/",
    "/leaderboard/?board=dice",
    "/leaderboard/?board=score",
]


def say(line: str) -> None:
    sys.stdout.write(f"{line}\n")
    sys.stdout.flush()


def time_audit() -> None:
    from staff import audits

    began = time.perf_counter()
    audit = audits.run(say)
    seconds = time.perf_counter() - began
    tracemalloc.start()
    audits.run(say)
    say(f"audit: {audit}, {seconds:.1f} s, heap peak {tracemalloc.get_traced_memory()[1] >> 10} KB")
    tracemalloc.stop()


def time_pages() -> None:
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    from accounts.models import Player
    from games.models import Standing

    Player.objects.filter(pk=1).update(is_staff=True, is_superuser=True)
    # The viewer is last on every board, which is the dearest rank to count.
    Standing.objects.filter(player=1).update(value=-1)
    client = Client(SERVER_NAME="localhost")
    client.force_login(Player.objects.get(pk=1))
    for page in PAGES:
        times = []
        for _ in range(5):
            with CaptureQueriesContext(connection) as queries:
                began = time.perf_counter()
                status = client.get(page).status_code
                times.append(time.perf_counter() - began)
        say(f"{statistics.median(times) * 1000:5.0f} ms {len(queries):3} queries {status} {page}")


def main() -> None:
    from django.core.management import call_command

    from accounts.models import Player
    from benchmarks import large_hall
    from staff import flows

    call_command("migrate", verbosity=0)
    if Player.objects.exists():
        sys.exit("This database has players in it. The benchmark needs an empty one.")
    large_hall.fill(PLAYERS, TRANSFERS)
    began = time.perf_counter()
    flows.catch_up()
    say(f"summing every flow, which beat does bit by bit: {time.perf_counter() - began:.1f} s")
    time_audit()
    time_pages()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as directory:
        os.environ.update(DICEHALL_DATA_DIR=directory, DJANGO_SETTINGS_MODULE="config.settings")
        django.setup()
        main()
