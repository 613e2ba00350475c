from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0004_fill_skeletons"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="allows_programs",
            field=models.BooleanField(db_default=False, default=False, editable=False),
        ),
        migrations.AddField(
            model_name="player",
            name="is_program",
            field=models.BooleanField(
                db_default=False, default=False, editable=False, verbose_name="bot"
            ),
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(condition=models.Q(is_program=True), fields=["id"], name="programs"),
        ),
    ]
