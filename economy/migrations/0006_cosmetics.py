from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("economy", "0005_prizes"),
    ]

    operations = [
        migrations.AlterField(
            model_name="transfer",
            name="reason",
            field=models.CharField(
                choices=[
                    ("welcome", "Welcome gift"),
                    ("daily", "Daily claim"),
                    ("purchase", "Purchase"),
                    ("cosmetic", "Cosmetic bought"),
                    ("use", "Item used"),
                    ("stake", "Stake set aside"),
                    ("payout", "Payout"),
                    ("house_loss", "Lost by the house"),
                    ("house_win", "Won by the house"),
                    ("bonus", "Double-points bonus"),
                    ("prize", "Prize"),
                    ("refund", "Refund"),
                    ("adjustment", "Adjustment by staff"),
                ],
                max_length=12,
                verbose_name="reason",
            ),
        ),
    ]
