from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("staff", "0002_action_kind"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="action",
            options={
                "default_permissions": ["view"],
                "ordering": ["-id"],
                "permissions": [
                    ("adjust_points", "Can adjust points"),
                    ("grant_items", "Can grant items"),
                    ("grant_cosmetic", "Can grant a cosmetic"),
                    ("rename", "Can rename a player"),
                    ("suspend", "Can suspend a player"),
                    ("reinstate", "Can reinstate a player"),
                    ("note", "Can add a note on a player"),
                    ("void_match", "Can void a running match"),
                ],
                "verbose_name": "action",
                "verbose_name_plural": "actions",
            },
        ),
        migrations.AlterField(
            model_name="action",
            name="kind",
            field=models.CharField(
                choices=[
                    ("adjust_points", "Adjust points"),
                    ("grant_items", "Grant items"),
                    ("grant_cosmetic", "Grant a cosmetic"),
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
    ]
