from typing import Any

from django.core.management import BaseCommand, CommandError

from staff import audits


class Command(BaseCommand):
    help = "Recompute every balance, escrow and item count from the ledger."

    def handle(self, *args: Any, **options: Any) -> None:
        if differences := audits.run(self.stdout.write).differences:
            raise CommandError(f"The ledger does not add up. Differences: {differences}.")
        self.stdout.write("The ledger adds up: every balance, escrow and item count agrees.")
