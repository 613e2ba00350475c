from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class Deed(models.TextChoices):
    """Each value is also the name of the permission that allows it."""

    ADJUST_POINTS = "adjust_points", _("Adjust points")
    GRANT_ITEMS = "grant_items", _("Grant items")
    RENAME = "rename", _("Rename")
    SUSPEND = "suspend", _("Suspend")
    REINSTATE = "reinstate", _("Reinstate")
    NOTE = "note", _("Add a note")
    VOID_MATCH = "void_match", _("Void the match")


class Action(models.Model):
    """Something that staff did, and why."""

    #: Comes with the form, so that submitting it twice acts once.
    key = models.UUIDField(unique=True, editable=False)
    deed = models.CharField(_("action"), max_length=16, choices=Deed)
    by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", verbose_name=_("by")
    )
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        null=True,
        related_name="staff_actions",
        verbose_name=_("player"),
    )
    match = models.ForeignKey("games.Match", models.PROTECT, null=True, verbose_name=_("match"))
    detail = models.CharField(_("detail"), max_length=200, blank=True)
    reason = models.TextField(_("reason"))
    created_at = models.DateTimeField(_("time"), default=timezone.now)

    class Meta:
        verbose_name = _("action")
        verbose_name_plural = _("actions")
        ordering = ["-id"]
        default_permissions = ["view"]
        permissions = [
            ("adjust_points", "Can adjust points"),
            ("grant_items", "Can grant items"),
            ("rename", "Can rename a player"),
            ("suspend", "Can suspend a player"),
            ("reinstate", "Can reinstate a player"),
            ("note", "Can add a note on a player"),
            ("void_match", "Can void a running match"),
        ]

    def __str__(self) -> str:
        return f"{self.get_deed_display()} {self.detail}".strip()
