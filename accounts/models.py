from datetime import UTC, datetime
from typing import Any, ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.core.exceptions import ValidationError
from django.db import IntegrityError, models, transaction
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import names, push

#: The end of a suspension that has none.
FOR_GOOD = datetime(9999, 1, 1, tzinfo=UTC)


class PlayerManager(UserManager["Player"]):
    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.get(name_key=names.key(username or ""))

    def locked(self, player_id: int) -> "Player":
        """Hold the player's row, without keeping others from writing rows that point to it."""
        return self.select_for_update(no_key=True).get(pk=player_id)

    def clean_new_name(self, name: str, for_player: int = 0) -> str:
        """The name as it would be stored. Raises ValidationError if it cannot be had."""
        name = names.tidy(name)
        self.model._meta.get_field("username").clean(name, None)
        if names.is_reserved(name):
            raise ValidationError(gettext("That name belongs to the house or one of its bots."))
        if self.filter(name_key=names.key(name)).exclude(pk=for_player).exists():
            raise ValidationError(gettext("That name is taken."))
        return name


class Player(AbstractUser):
    username = models.CharField(
        _("name"), max_length=names.LONGEST, unique=True, validators=[names.validate]
    )
    # Folding the case can turn one character into three.
    name_key = models.CharField(max_length=3 * names.LONGEST, unique=True, editable=False)
    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    suspended_until = models.DateTimeField(
        _("suspended until"), null=True, editable=False, db_index=True
    )

    is_guest = models.BooleanField(default=False, db_default=False, editable=False)

    #: Django's own: set from a change of password until the next save.
    _password: str | None

    objects: ClassVar[PlayerManager] = PlayerManager()

    REQUIRED_FIELDS = []

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")
        indexes = [
            models.Index(name="players_by_arrival", fields=["is_active", "date_joined"]),
            models.Index(name="guests", fields=["last_login"], condition=models.Q(is_guest=True)),
        ]

    def __str__(self) -> str:
        return names.shown(self.username)

    def save(self, **options: Any) -> None:
        self.name_key = names.key(self.username)
        # A new player and whatever is opened for them on saving come into being together.
        with transaction.atomic():
            if self._password is not None and not self._state.adding:
                push.recheck_sockets(self.pk)
            super().save(**options)

    def rename(self, name: str) -> None:
        """Change the name and keep the former one. Raises ValidationError if it cannot be had."""
        former = FormerName(player=self, name=self.username, name_key=self.name_key)
        self.username = Player.objects.clean_new_name(name, for_player=self.pk)
        if self.username == former.name:
            return
        try:
            with transaction.atomic():
                self.save(update_fields=["username", "name_key"])
                former.save()
        except IntegrityError:
            raise ValidationError(gettext("That name is taken.")) from None

    @property
    def is_authenticated(self) -> bool:  # type: ignore[override]
        """A guest has a session but no account, so whatever asks for a login turns them away."""
        return not self.is_guest

    @property
    def is_suspended(self) -> bool:
        return self.suspended_until is not None and self.suspended_until > timezone.now()

    @property
    def can_play(self) -> bool:
        return self.is_active and not self.is_suspended

    def get_full_name(self) -> str:
        return self.username

    def get_short_name(self) -> str:
        return self.username


class FormerName(models.Model):
    """A name that a player had until they were renamed. Others may take it."""

    player = models.ForeignKey(Player, models.PROTECT, related_name="former_names")
    name = models.CharField(_("name"), max_length=names.LONGEST)
    #: See `accounts.names.key`.
    name_key = models.CharField(max_length=3 * names.LONGEST, db_index=True)
    changed_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name


class Token(models.Model):
    """See `accounts.tokens`."""

    player = models.ForeignKey(Player, models.PROTECT, related_name="tokens")
    label = models.CharField(_("name"), max_length=40)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.label
