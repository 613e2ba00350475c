from itertools import chain
from typing import Any

from django.core.management import BaseCommand, CommandError

from economy import audit as accounts_audit
from games.matches import audit as escrow_audit


class Command(BaseCommand):
    help = "Recompute every balance, escrow and item count from the ledger."

    def handle(self, *args: Any, **options: Any) -> None:
        found = 0
        for difference in chain(accounts_audit.differences(), escrow_audit.differences()):
            self.stdout.write(difference)
            found += 1
        if found:
            raise CommandError(f"The ledger does not add up. Differences: {found}.")
        self.stdout.write("The ledger adds up: every balance, escrow and item count agrees.")
