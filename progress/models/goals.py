from django.conf import settings
from django.db import models

from progress.goals.catalogue import BY_KEY, Goal


class DailyGoal(models.Model):
    """How far a player has got with one of a day's three goals."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, db_index=False)
    day = models.DateField()
    slot = models.PositiveSmallIntegerField()
    key = models.CharField(max_length=30)
    count = models.PositiveSmallIntegerField(default=0)
    swapped = models.BooleanField(default=False)

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(name="one_goal_a_slot", fields=["player", "day", "slot"])
        ]

    def __str__(self) -> str:
        return f"{self.day} {self.key}: {self.count}"

    @property
    def goal(self) -> Goal:
        return BY_KEY[self.key]

    @property
    def is_done(self) -> bool:
        return self.count >= self.goal.needed
