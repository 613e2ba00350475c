import uuid

import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.models.choices
import games.models.secrets


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Day",
            fields=[
                ("date", models.DateField(primary_key=True, serialize=False)),
                (
                    "secret",
                    models.CharField(default=games.models.secrets.new_secret, max_length=64),
                ),
                ("expert_score", models.PositiveIntegerField(null=True)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Heartbeat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seen_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="NextSecret",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "secret",
                    models.CharField(default=games.models.secrets.new_secret, max_length=64),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Queue",
            fields=[
                ("game", models.CharField(max_length=20, primary_key=True, serialize=False)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Match",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                (
                    "game",
                    models.CharField(
                        choices=games.models.choices.game_choices,
                        max_length=20,
                        verbose_name="game",
                    ),
                ),
                (
                    "mode",
                    models.CharField(
                        choices=games.models.choices.mode_choices,
                        max_length=10,
                        verbose_name="mode",
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("running", "Running"),
                            ("finished", "Finished"),
                            ("void", "Void"),
                        ],
                        max_length=10,
                        verbose_name="status",
                    ),
                ),
                ("seat_count", models.PositiveSmallIntegerField(verbose_name="seats")),
                ("stake", models.PositiveIntegerField(default=0, verbose_name="stake")),
                ("unlimited", models.BooleanField(default=False, verbose_name="unlimited")),
                (
                    "bot_level",
                    models.CharField(
                        choices=[("easy", "Easy"), ("normal", "Normal"), ("expert", "Expert")],
                        max_length=8,
                        verbose_name="bot level",
                    ),
                ),
                ("secret", models.CharField(max_length=64)),
                ("mix", models.CharField(max_length=64)),
                ("version", models.PositiveIntegerField(default=0, verbose_name="version")),
                ("state", models.JSONField(default=dict)),
                ("due_at", models.DateTimeField(null=True, verbose_name="due at")),
                ("on_clock", models.BooleanField(default=False)),
                ("result", models.JSONField(null=True)),
                ("room", models.JSONField(default=dict)),
                ("listed", models.BooleanField(default=False, verbose_name="listed")),
                ("day", models.DateField(null=True, verbose_name="day")),
                ("queue_rating", models.IntegerField(null=True)),
                ("present_until", models.DateTimeField(null=True)),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="opened"),
                ),
                ("started_at", models.DateTimeField(null=True, verbose_name="started")),
                ("ended_at", models.DateTimeField(null=True, verbose_name="ended")),
                (
                    "previous",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="rematches",
                        to="games.match",
                    ),
                ),
            ],
            options={
                "verbose_name": "match",
                "verbose_name_plural": "matches",
                "default_permissions": ["view"],
            },
        ),
        migrations.CreateModel(
            name="Move",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("version", models.PositiveIntegerField(verbose_name="version")),
                ("seat", models.PositiveSmallIntegerField(null=True, verbose_name="seat")),
                ("record", models.JSONField(verbose_name="move")),
                ("automatic", models.BooleanField(default=False, verbose_name="automatic")),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="time"),
                ),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="moves",
                        to="games.match",
                    ),
                ),
            ],
            options={
                "verbose_name": "move",
                "verbose_name_plural": "moves",
                "ordering": ["version"],
                "default_permissions": ["view"],
            },
        ),
        migrations.CreateModel(
            name="Rating",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "game",
                    models.CharField(choices=games.models.choices.game_choices, max_length=20),
                ),
                ("mu", models.FloatField(default=25.0)),
                ("sigma", models.FloatField(default=8.333333333333334)),
                ("matches", models.PositiveIntegerField(default=0)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="ratings",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField(verbose_name="seat")),
                ("bot_name", models.CharField(blank=True, max_length=30, verbose_name="bot")),
                ("seed", models.CharField(blank=True, max_length=64, verbose_name="seed")),
                ("saw_commitment", models.BooleanField(default=False)),
                ("set_aside", models.PositiveIntegerField(default=0, verbose_name="set aside")),
                ("playing", models.BooleanField(default=False)),
                ("exclusive", models.BooleanField(default=False)),
                (
                    "verdict",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("won", "Won"),
                            ("drew", "Drew"),
                            ("lost", "Lost"),
                            ("neither", "No win or loss"),
                        ],
                        max_length=8,
                        verbose_name="result",
                    ),
                ),
                ("points", models.BigIntegerField(null=True, verbose_name="net points")),
                ("score", models.PositiveIntegerField(null=True, verbose_name="score")),
                ("rating", models.IntegerField(null=True, verbose_name="rating")),
                ("rating_change", models.IntegerField(null=True)),
                ("mistakes", models.FloatField(null=True)),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seats",
                        to="games.match",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seats",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="player",
                    ),
                ),
            ],
            options={
                "verbose_name": "seat",
                "verbose_name_plural": "seats",
                "ordering": ["number"],
                "default_permissions": ["view"],
            },
        ),
        migrations.CreateModel(
            name="Puzzle",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("step", models.PositiveIntegerField()),
                ("position", models.JSONField()),
                ("cost", models.FloatField()),
                ("solved", models.BooleanField(default=False)),
                (
                    "seat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="puzzles",
                        to="games.seat",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Standing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("board", models.CharField(max_length=32)),
                ("value", models.BigIntegerField(default=0)),
                ("provisional", models.BooleanField(default=False)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="standings",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Tier",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "game",
                    models.CharField(
                        choices=games.models.choices.game_choices,
                        max_length=20,
                        verbose_name="game",
                    ),
                ),
                ("seats", models.PositiveSmallIntegerField(verbose_name="seats")),
                (
                    "stake",
                    models.PositiveIntegerField(
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000000000),
                        ],
                        verbose_name="stake",
                    ),
                ),
                ("name", models.CharField(max_length=30, verbose_name="name")),
                (
                    "bot_level",
                    models.CharField(
                        choices=[("easy", "Easy"), ("normal", "Normal"), ("expert", "Expert")],
                        max_length=8,
                        verbose_name="bot level",
                    ),
                ),
                (
                    "unlimited",
                    models.BooleanField(
                        default=False,
                        help_text="Open at any balance: a player sets aside what they have, and wins in full.",
                        verbose_name="unlimited",
                    ),
                ),
            ],
            options={
                "verbose_name": "tier",
                "verbose_name_plural": "tiers",
                "ordering": ["game", "seats", "stake"],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("game", "seats", "stake"), name="one_tier_a_stake"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("stake__gt", 0)), name="stake_positive"
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="FaceTally",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("own", models.BooleanField()),
                ("ones", models.PositiveIntegerField(default=0)),
                ("twos", models.PositiveIntegerField(default=0)),
                ("threes", models.PositiveIntegerField(default=0)),
                ("fours", models.PositiveIntegerField(default=0)),
                ("fives", models.PositiveIntegerField(default=0)),
                ("sixes", models.PositiveIntegerField(default=0)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "constraints": [
                    models.UniqueConstraint(fields=("player", "own"), name="one_tally")
                ],
            },
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("due_at__isnull", False)), fields=["due_at"], name="due_matches"
            ),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                fields=["created_at", "status", "game", "mode"], name="matches_by_kind"
            ),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("status", "waiting")), fields=["game"], name="waiting_matches"
            ),
        ),
        migrations.AddConstraint(
            model_name="move",
            constraint=models.UniqueConstraint(
                fields=("match", "version"), name="one_move_a_version"
            ),
        ),
        migrations.AddConstraint(
            model_name="rating",
            constraint=models.UniqueConstraint(fields=("player", "game"), name="one_rating_a_game"),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(
                condition=models.Q(("playing", True)), fields=["player"], name="seats_in_play"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                fields=("match", "number"), name="one_occupant_a_seat"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                fields=("match", "player"), name="one_seat_a_player"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                condition=models.Q(("exclusive", True), ("playing", True)),
                fields=("player",),
                name="one_staked_or_ranked_match",
            ),
        ),
        migrations.AddIndex(
            model_name="standing",
            index=models.Index(fields=["board", "-value", "player"], name="boards_in_order"),
        ),
        migrations.AddConstraint(
            model_name="standing",
            constraint=models.UniqueConstraint(fields=("player", "board"), name="one_standing"),
        ),
    ]
