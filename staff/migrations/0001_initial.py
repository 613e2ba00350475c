import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("games", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Audit",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="time"),
                ),
                ("differences", models.PositiveIntegerField(default=0, verbose_name="differences")),
                ("report", models.TextField(blank=True, verbose_name="report")),
            ],
            options={
                "verbose_name": "audit",
                "verbose_name_plural": "audits",
                "ordering": ["-id"],
                "default_permissions": ["view"],
            },
        ),
        migrations.CreateModel(
            name="FlowMark",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("through", models.BigIntegerField(default=0)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Action",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.UUIDField(editable=False, unique=True)),
                (
                    "deed",
                    models.CharField(
                        choices=[
                            ("adjust_points", "Adjust points"),
                            ("grant_items", "Grant items"),
                            ("rename", "Rename"),
                            ("suspend", "Suspend"),
                            ("reinstate", "Reinstate"),
                            ("note", "Add a note"),
                            ("void_match", "Void the match"),
                        ],
                        max_length=16,
                        verbose_name="action",
                    ),
                ),
                ("detail", models.CharField(blank=True, max_length=200, verbose_name="detail")),
                ("reason", models.TextField(verbose_name="reason")),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="time"),
                ),
                (
                    "by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="by",
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        to="games.match",
                        verbose_name="match",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="staff_actions",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="player",
                    ),
                ),
            ],
            options={
                "verbose_name": "action",
                "verbose_name_plural": "actions",
                "ordering": ["-id"],
                "permissions": [
                    ("adjust_points", "Can adjust points"),
                    ("grant_items", "Can grant items"),
                    ("rename", "Can rename a player"),
                    ("suspend", "Can suspend a player"),
                    ("reinstate", "Can reinstate a player"),
                    ("note", "Can add a note on a player"),
                    ("void_match", "Can void a running match"),
                ],
                "default_permissions": ["view"],
            },
        ),
        migrations.CreateModel(
            name="Flow",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("day", models.DateField()),
                ("reason", models.CharField(max_length=12)),
                ("game", models.CharField(blank=True, max_length=20)),
                ("seats", models.PositiveSmallIntegerField()),
                ("stake", models.PositiveIntegerField()),
                ("out", models.BigIntegerField(default=0)),
                ("back", models.BigIntegerField(default=0)),
            ],
            options={
                "default_permissions": (),
                "constraints": [
                    models.UniqueConstraint(
                        fields=("day", "reason", "game", "seats", "stake"), name="one_flow"
                    )
                ],
            },
        ),
    ]
