import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import cosmetics.catalogue


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Offer",
            fields=[
                (
                    "key",
                    models.CharField(
                        choices=cosmetics.catalogue.choices,
                        max_length=20,
                        primary_key=True,
                        serialize=False,
                        verbose_name="cosmetic",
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
            ],
            options={
                "verbose_name": "price",
                "verbose_name_plural": "prices",
                "ordering": ["price"],
                "default_permissions": ["view", "change"],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("price__gt", 0)), name="offer_has_a_price"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Possession",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=20)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("dice", "Dice set"),
                            ("cup", "Cup"),
                            ("felt", "Felt"),
                            ("face", "Face"),
                        ],
                        max_length=4,
                    ),
                ),
                ("worn", models.BooleanField(default=False)),
                ("paid", models.PositiveIntegerField(default=0)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="possessions",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "constraints": [
                    models.UniqueConstraint(fields=("player", "key"), name="owned_once"),
                    models.UniqueConstraint(
                        condition=models.Q(("worn", True)),
                        fields=("player", "kind"),
                        name="one_worn_of_a_kind",
                    ),
                ],
            },
        ),
    ]
