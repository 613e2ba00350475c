"""Rows that processes use to agree with each other. None of it is about a player."""

from django.db import models


class Queue(models.Model):
    """One row a game, there only to be locked while its ranked queue is searched."""

    game = models.CharField(max_length=20, primary_key=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.game


class Heartbeat(models.Model):
    """One row, which the web processes keep fresh. A gap in it is an outage."""

    seen_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.seen_at.isoformat()
