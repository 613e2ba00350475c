from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0006_dudo_tiers"),
    ]

    operations = [
        migrations.AddField(
            model_name="standing",
            name="played_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="standing",
            name="rating",
            field=models.IntegerField(null=True),
        ),
        migrations.AlterField(
            model_name="rating",
            name="sigma",
            field=models.FloatField(default=2.0),
        ),
    ]
