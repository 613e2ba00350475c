import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Account",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "holder",
                    models.CharField(
                        choices=[("player", "Player"), ("escrow", "Escrow"), ("house", "House")],
                        max_length=8,
                        verbose_name="holder",
                    ),
                ),
                (
                    "asset",
                    models.CharField(
                        choices=[
                            ("points", "Points"),
                            ("time_extension", "Time extension"),
                            ("double_points", "Double points"),
                        ],
                        max_length=20,
                        verbose_name="asset",
                    ),
                ),
                ("table", models.UUIDField(null=True, unique=True)),
                ("balance", models.BigIntegerField(default=0, null=True, verbose_name="balance")),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="accounts",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "account",
                "verbose_name_plural": "accounts",
            },
        ),
        migrations.CreateModel(
            name="Item",
            fields=[
                (
                    "key",
                    models.CharField(
                        choices=[
                            ("time_extension", "Time extension"),
                            ("double_points", "Double points"),
                        ],
                        max_length=20,
                        primary_key=True,
                        serialize=False,
                        verbose_name="item",
                    ),
                ),
                (
                    "price",
                    models.PositiveIntegerField(
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000000000),
                        ],
                        verbose_name="price",
                    ),
                ),
                (
                    "daily_limit",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="How many one player may buy in a UTC day. Leave it empty for no limit.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000000000),
                        ],
                        verbose_name="daily limit",
                    ),
                ),
                ("on_sale", models.BooleanField(default=True, verbose_name="on sale")),
            ],
            options={
                "verbose_name": "item",
                "verbose_name_plural": "items",
                "ordering": ["price"],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("price__gt", 0)), name="price_positive"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Purchase",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=100)),
                ("quantity", models.PositiveIntegerField()),
                ("price", models.PositiveIntegerField()),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "item",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, to="economy.item"
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="purchases",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Transfer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=120, unique=True, verbose_name="key")),
                (
                    "asset",
                    models.CharField(
                        choices=[
                            ("points", "Points"),
                            ("time_extension", "Time extension"),
                            ("double_points", "Double points"),
                        ],
                        max_length=20,
                        verbose_name="asset",
                    ),
                ),
                ("amount", models.BigIntegerField(verbose_name="amount")),
                (
                    "reason",
                    models.CharField(
                        choices=[
                            ("welcome", "Welcome gift"),
                            ("daily", "Daily claim"),
                            ("purchase", "Purchase"),
                            ("use", "Item used"),
                            ("stake", "Stake set aside"),
                            ("payout", "Payout"),
                            ("house_loss", "Lost by the house"),
                            ("house_win", "Won by the house"),
                            ("bonus", "Double-points bonus"),
                            ("refund", "Refund"),
                            ("adjustment", "Adjustment by staff"),
                        ],
                        max_length=12,
                        verbose_name="reason",
                    ),
                ),
                ("table", models.UUIDField(db_index=True, null=True, verbose_name="match")),
                ("note", models.CharField(blank=True, max_length=200, verbose_name="note")),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="time"),
                ),
                (
                    "purchase",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        to="economy.purchase",
                        verbose_name="purchase",
                    ),
                ),
                (
                    "source",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="debits",
                        to="economy.account",
                        verbose_name="from",
                    ),
                ),
                (
                    "target",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="credits",
                        to="economy.account",
                        verbose_name="to",
                    ),
                ),
            ],
            options={
                "verbose_name": "transfer",
                "verbose_name_plural": "ledger",
                "default_permissions": ["view"],
            },
        ),
        migrations.AddConstraint(
            model_name="account",
            constraint=models.CheckConstraint(
                condition=models.Q(("balance__gte", 0)), name="balance_not_negative"
            ),
        ),
        migrations.AddConstraint(
            model_name="account",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(
                        ("balance__isnull", False), ("holder", "player"), ("player__isnull", False)
                    ),
                    models.Q(
                        ("balance__isnull", False), ("holder", "escrow"), ("table__isnull", False)
                    ),
                    models.Q(
                        ("balance__isnull", True), ("holder", "house"), ("player__isnull", True)
                    ),
                    _connector="OR",
                ),
                name="account_fits_its_holder",
            ),
        ),
        migrations.AddConstraint(
            model_name="account",
            constraint=models.UniqueConstraint(
                fields=("player", "asset"), name="one_account_an_asset"
            ),
        ),
        migrations.AddConstraint(
            model_name="account",
            constraint=models.UniqueConstraint(
                condition=models.Q(("holder", "house")),
                fields=("asset",),
                name="one_house_account_an_asset",
            ),
        ),
        migrations.AddConstraint(
            model_name="purchase",
            constraint=models.UniqueConstraint(fields=("player", "key"), name="one_purchase_a_key"),
        ),
        migrations.AddIndex(
            model_name="transfer",
            index=models.Index(fields=["source", "id"], name="debits_in_order"),
        ),
        migrations.AddIndex(
            model_name="transfer",
            index=models.Index(fields=["target", "id"], name="credits_in_order"),
        ),
        migrations.AddIndex(
            model_name="transfer",
            index=models.Index(fields=["reason", "id"], name="transfers_by_reason"),
        ),
        migrations.AddIndex(
            model_name="transfer",
            index=models.Index(fields=["asset", "id"], name="transfers_by_asset"),
        ),
        migrations.AddConstraint(
            model_name="transfer",
            constraint=models.CheckConstraint(
                condition=models.Q(("amount__gt", 0)), name="amount_positive"
            ),
        ),
        migrations.AddConstraint(
            model_name="transfer",
            constraint=models.CheckConstraint(
                condition=models.Q(("source", models.F("target")), _negated=True),
                name="two_accounts",
            ),
        ),
    ]
