from django.utils import timezone

from notifications import inbox, pushing
from notifications.models import Kind, Push


def send_pushes():
    """Let the wait pass, and send."""
    Push.objects.update(due_at=timezone.now())
    pushing.send_due()


def tell(player, text="Hello"):
    return inbox.tell(player.pk, Kind.STAFF, text=text)
