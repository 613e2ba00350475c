import secrets
import uuid

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from economy.models import AMOUNT_VALIDATORS
from games.engine import fair_dice, storage
from games.engine.catalog import GAMES
from games.engine.table import Mode, Table

MODE_NAMES = {Mode.PRACTICE: _("Practice"), Mode.FRIENDLY: _("Friendly"), Mode.RANKED: _("Ranked")}


def game_choices() -> list[tuple[str, str]]:
    return [(key, gettext(game.name)) for key, game in GAMES.items()]


def mode_choices() -> list[tuple[str, str]]:
    return [(mode.value, str(name)) for mode, name in MODE_NAMES.items()]


def new_secret() -> str:
    return secrets.token_hex(fair_dice.SECRET_BYTES)


class Status(models.TextChoices):
    WAITING = "waiting", _("Waiting")
    RUNNING = "running", _("Running")
    FINISHED = "finished", _("Finished")
    VOID = "void", _("Void")


class BotLevel(models.TextChoices):
    EASY = "easy", _("Easy")
    NORMAL = "normal", _("Normal")
    EXPERT = "expert", _("Expert")


class Verdict(models.TextChoices):
    WON = "won", _("Won")
    DREW = "drew", _("Drew")
    LOST = "lost", _("Lost")
    NEITHER = "neither", _("No win or loss")


class Tier(models.Model):
    """A stake on offer. A match copies its terms, so an edit never reaches one that is running."""

    game = models.CharField(_("game"), max_length=20, choices=game_choices)
    seats = models.PositiveSmallIntegerField(_("seats"))
    stake = models.PositiveIntegerField(_("stake"), validators=AMOUNT_VALIDATORS)
    name = models.CharField(_("name"), max_length=30)
    bot_level = models.CharField(_("bot level"), max_length=8, choices=BotLevel)
    unlimited = models.BooleanField(
        _("unlimited"),
        default=False,
        help_text=_("Open at any balance: a player sets aside what they have, and wins in full."),
    )

    class Meta:
        verbose_name = _("tier")
        verbose_name_plural = _("tiers")
        ordering = ["game", "seats", "stake"]
        constraints = [
            models.UniqueConstraint(name="one_tier_a_stake", fields=["game", "seats", "stake"]),
            models.CheckConstraint(name="stake_positive", condition=Q(stake__gt=0)),
        ]

    def __str__(self) -> str:
        return f"{self.get_game_display()} · {self.seats} · {self.stake:,}"

    def clean(self) -> None:
        if self.game in GAMES and self.seats is not None:
            most = GAMES[self.game].seat_counts[-1]
            if not 2 <= self.seats <= most:
                message = gettext("A staked table has from 2 to %(most)d seats.") % {"most": most}
                raise ValidationError({"seats": message})

    def missing(self, balance: int) -> int:
        """The points that this balance lacks to sit down against the house."""
        return 0 if self.unlimited else max(0, self.stake - balance)


class NextSecret(models.Model):
    """The secret of a player's next match.

    It has a row of its own because saving a stale Player must never bring back a published one.
    """

    player = models.OneToOneField(settings.AUTH_USER_MODEL, models.PROTECT, primary_key=True)
    secret = models.CharField(max_length=64, default=new_secret)

    def __str__(self) -> str:
        return self.commitment

    @property
    def commitment(self) -> str:
        return fair_dice.commitment(bytes.fromhex(self.secret))


class Match(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    game = models.CharField(_("game"), max_length=20, choices=game_choices)
    mode = models.CharField(_("mode"), max_length=10, choices=mode_choices)
    status = models.CharField(_("status"), max_length=10, choices=Status)
    seat_count = models.PositiveSmallIntegerField(_("seats"))
    stake = models.PositiveIntegerField(_("stake"), default=0)
    unlimited = models.BooleanField(_("unlimited"), default=False)
    bot_level = models.CharField(_("bot level"), max_length=8, choices=BotLevel)

    secret = models.CharField(max_length=64)
    mix = models.CharField(max_length=64)
    #: Grows with every move, and with every change of seats before the first.
    version = models.PositiveIntegerField(_("version"), default=0)
    #: See `games.engine.storage`. It includes hidden dice, and is empty before the start.
    state = models.JSONField(default=dict)
    #: When something happens unless a person moves first. There is no other clock.
    due_at = models.DateTimeField(_("due at"), null=True)
    #: Whether `due_at` is a person's move clock, which an outage restarts.
    on_clock = models.BooleanField(default=False)
    #: See `games.matches.settlement.Result`.
    result = models.JSONField(null=True)

    #: See `games.matches.room.Room`.
    room = models.JSONField(default=dict)
    listed = models.BooleanField(_("listed"), default=False)
    previous = models.ForeignKey("self", models.PROTECT, null=True, related_name="rematches")
    #: In the ranked queue: the waiting player's rating, and until when they count as there.
    queue_rating = models.IntegerField(null=True)
    present_until = models.DateTimeField(null=True)

    created_at = models.DateTimeField(_("opened"), default=timezone.now)
    started_at = models.DateTimeField(_("started"), null=True)
    ended_at = models.DateTimeField(_("ended"), null=True)

    class Meta:
        verbose_name = _("match")
        verbose_name_plural = _("matches")
        default_permissions = ["view"]
        indexes = [
            models.Index(name="due_matches", fields=["due_at"], condition=Q(due_at__isnull=False)),
            models.Index(name="matches_by_kind", fields=["created_at", "status", "game", "mode"]),
            models.Index(name="waiting_matches", fields=["game"], condition=Q(status="waiting")),
        ]

    def __str__(self) -> str:
        return f"{self.get_game_display()} {str(self.pk)[:8]}"

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.pk])

    @property
    def table(self) -> Table:
        return storage.load(self.state)

    @property
    def exclusive(self) -> bool:
        return self.stake > 0 or self.mode == Mode.RANKED

    @property
    def dice(self) -> fair_dice.FairDice:
        return fair_dice.FairDice(bytes.fromhex(self.secret), self.mix)

    @property
    def commitment(self) -> str:
        return fair_dice.commitment(bytes.fromhex(self.secret))

    @property
    def published_secret(self) -> str | None:
        return self.secret if self.ended_at else None


class Seat(models.Model):
    """Who sits where. What changes from move to move is in the match's state."""

    match = models.ForeignKey(Match, models.PROTECT, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField(_("seat"))
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        null=True,
        related_name="seats",
        verbose_name=_("player"),
    )
    bot_name = models.CharField(_("bot"), max_length=30, blank=True)
    seed = models.CharField(_("seed"), max_length=64, blank=True)
    #: Whether the seed was chosen with the commitment in view. If not, the proof is weaker.
    saw_commitment = models.BooleanField(default=False)
    set_aside = models.PositiveIntegerField(_("set aside"), default=0)
    #: A person who is still in the match.
    playing = models.BooleanField(default=False)
    #: Staked or ranked: a player may be playing only one such match.
    exclusive = models.BooleanField(default=False)
    #: Empty while the match runs, and for a void one.
    verdict = models.CharField(_("result"), max_length=8, choices=Verdict, blank=True)
    points = models.BigIntegerField(_("net points"), null=True)
    #: In a game that keeps a score, for a seat that played to the end.
    score = models.PositiveIntegerField(_("score"), null=True)
    #: After a rated match.
    rating = models.IntegerField(_("rating"), null=True)
    rating_change = models.IntegerField(null=True)

    class Meta:
        verbose_name = _("seat")
        verbose_name_plural = _("seats")
        default_permissions = ["view"]
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(name="one_occupant_a_seat", fields=["match", "number"]),
            models.UniqueConstraint(name="one_seat_a_player", fields=["match", "player"]),
            models.UniqueConstraint(
                name="one_staked_or_ranked_match",
                fields=["player"],
                condition=Q(playing=True, exclusive=True),
            ),
        ]
        indexes = [models.Index(name="seats_in_play", fields=["player"], condition=Q(playing=True))]

    def __str__(self) -> str:
        return self.player.username if self.player else self.bot_name


class Move(models.Model):
    """With the secret and the seeds, a match's moves rebuild every state that it had."""

    match = models.ForeignKey(Match, models.PROTECT, related_name="moves", db_index=False)
    version = models.PositiveIntegerField(_("version"))
    seat = models.PositiveSmallIntegerField(_("seat"), null=True)
    record = models.JSONField(_("move"))
    automatic = models.BooleanField(_("automatic"), default=False)
    created_at = models.DateTimeField(_("time"), default=timezone.now)

    class Meta:
        verbose_name = _("move")
        verbose_name_plural = _("moves")
        default_permissions = ["view"]
        ordering = ["version"]
        constraints = [
            models.UniqueConstraint(name="one_move_a_version", fields=["match", "version"])
        ]

    def __str__(self) -> str:
        return f"{self.version}. {self.record['type']}"


class Rating(models.Model):
    PROVISIONAL_MATCHES = 10

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="ratings")
    game = models.CharField(max_length=20, choices=game_choices)
    mu = models.FloatField(default=25.0)
    sigma = models.FloatField(default=25 / 3)
    matches = models.PositiveIntegerField(default=0)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(name="one_rating_a_game", fields=["player", "game"])]

    def __str__(self) -> str:
        return f"{self.points}{'?' if self.is_provisional else ''}"

    @property
    def points(self) -> int:
        """On the scale that chess has made familiar: a newcomer has 1,500."""
        return round(1500 + 40 * (self.mu - 25))

    @property
    def is_provisional(self) -> bool:
        return self.matches < self.PROVISIONAL_MATCHES


class Standing(models.Model):
    """A player's value on one leaderboard."""

    board = models.CharField(max_length=32)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="standings", db_index=False
    )
    value = models.BigIntegerField(default=0)
    provisional = models.BooleanField(default=False)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(name="one_standing", fields=["player", "board"])]
        indexes = [models.Index(name="boards_in_order", fields=["board", "-value", "player"])]

    def __str__(self) -> str:
        return f"{self.board}: {self.value}"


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
