import logging
from collections.abc import Callable
from itertools import chain

from economy import audit as accounts_audit
from games.matches import audit as escrow_audit
from staff.models import Audit

logger = logging.getLogger(__name__)

DIFFERENCES_KEPT = 100


def run(report: Callable[[str], None] = logger.error) -> Audit:
    """Audit the ledger, report each difference, and keep the result for the console."""
    audit = Audit()
    for difference in chain(accounts_audit.differences(), escrow_audit.differences()):
        report(difference)
        audit.differences += 1
        if audit.differences <= DIFFERENCES_KEPT:
            audit.report += f"{difference}\n"
    audit.save()
    return audit
