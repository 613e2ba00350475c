from django.db import migrations, models

import games.models.choices


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0002_tiers"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="clock",
            field=models.CharField(
                db_default="standard", default="standard", max_length=10, verbose_name="clock"
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="rules",
            field=models.CharField(
                db_default="hall", default="hall", max_length=20, verbose_name="rules"
            ),
        ),
        migrations.AlterField(
            model_name="match",
            name="bot_level",
            field=models.CharField(
                choices=games.models.choices.level_choices, max_length=8, verbose_name="bot level"
            ),
        ),
        migrations.AlterField(
            model_name="tier",
            name="bot_level",
            field=models.CharField(
                choices=games.models.choices.level_choices, max_length=8, verbose_name="bot level"
            ),
        ),
    ]
