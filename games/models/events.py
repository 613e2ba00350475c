from django.db import models

from games.models.matches import Match


class Delivery(models.Model):
    """An event of a match that one listener has yet to hear of. See `games.events`."""

    listener = models.CharField(max_length=60)
    match = models.ForeignKey(Match, models.CASCADE, related_name="+")
    failures = models.PositiveIntegerField(default=0)
    #: Set once the listener has failed over this match.
    retry_at = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ()
        indexes = [models.Index(name="deliveries_in_order", fields=["listener", "id"])]

    def __str__(self) -> str:
        return f"{self.listener}: {self.match_id}"
