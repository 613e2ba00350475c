from argparse import ArgumentParser, ArgumentTypeError
from random import Random
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, call_command

from economy.amounts import AmountField
from staff import audits, demo

LEFT_RUNNING = 3


def amount(typed: str) -> int:
    try:
        return int(AmountField(max_value=10_000).clean(typed))
    except ValidationError as error:
        raise ArgumentTypeError(" ".join(error.messages)) from None


class Command(BaseCommand):
    help = "Add players named demo_NNN, and matches for them. The ledger keeps them for good."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--players", type=amount, default=20)
        parser.add_argument("--matches", type=amount, default=6, help="For each player.")

    def handle(self, *args: Any, players: int, matches: int, **options: Any) -> None:
        call_command("migrate", interactive=False, verbosity=0)
        chance, guests = Random(), demo.sign_up(players)
        for player in guests:
            demo.spend_an_evening(player, matches, chance)
            self.stdout.write(f"{player} played {matches} matches.")
        for player in guests[:LEFT_RUNNING]:
            demo.sit_down(player, chance)
        self.stdout.write(f"Audit: {audits.run()}. The console is at /admin/.")
