"""What players have told staff, with the evidence as it stood."""

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

LONGEST_WORDS = 1000


class ReportKind(models.TextChoices):
    NAME = "name", _("Name")
    MESSAGE = "message", _("Message")
    MATCH = "match", _("Match")
    BALANCE = "balance", _("Missing points")
    APPEAL = "appeal", _("Appeal")


ABOUT_THE_SENDER = [ReportKind.BALANCE, ReportKind.APPEAL]


class Report(models.Model):
    """A player's report, or a suspended player's appeal. It waits until it is answered."""

    kind = models.CharField(_("kind"), max_length=10, choices=ReportKind)
    #: Names what is reported, such as `message:12`, so that reports of one thing can be found.
    subject = models.CharField(max_length=60, db_index=True)
    #: These two are null once that account is deleted, or that guest is cleared away.
    sender = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        related_name="+",
        verbose_name=_("from"),
    )
    accused = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    words = models.TextField(blank=True)
    created_at = models.DateTimeField(_("time"), default=timezone.now)

    #: The name or nickname that the accused had.
    name = models.CharField(max_length=60, blank=True)
    match = models.ForeignKey("games.Match", models.SET_NULL, null=True, related_name="+")
    #: The match's `version`; or the sender's `balance`, `in_play` and `last_transfer`.
    figures = models.JSONField(default=dict)

    answer = models.TextField(blank=True)
    answered_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+"
    )
    answered_at = models.DateTimeField(_("answered"), null=True, db_index=True)

    class Meta:
        verbose_name = _("report")
        verbose_name_plural = _("reports")
        default_permissions = ["view"]
        permissions = [("answer_report", "Can answer a report")]
        constraints = [
            models.UniqueConstraint(
                name="one_appeal_a_suspension", fields=["subject"], condition=Q(kind="appeal")
            )
        ]

    def __str__(self) -> str:
        return f"#{self.pk} {self.get_kind_display()}"


class Quote(models.Model):
    """A copy of a line of a room's talk, which the room itself keeps for only a week."""

    report = models.ForeignKey(Report, models.CASCADE, related_name="quotes")
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    name = models.CharField(max_length=60)
    text = models.TextField()
    said_at = models.DateTimeField()
    #: False for the lines that led up to the reported one.
    reported = models.BooleanField(default=False)

    class Meta:
        default_permissions = ()
        ordering = ["id"]

    def __str__(self) -> str:
        return self.text
