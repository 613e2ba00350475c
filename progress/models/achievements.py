from django.conf import settings
from django.db import models


class FeatTotals(models.Model):
    """How often a player has done each of the things that `progress.feats` counts."""

    player = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True)
    counts = models.JSONField(default=dict)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.player)


class EarnedAchievement(models.Model):
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, db_index=False)
    key = models.CharField(max_length=30)
    earned_at = models.DateTimeField()

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(name="earned_once", fields=["player", "key"])]

    def __str__(self) -> str:
        return self.key
