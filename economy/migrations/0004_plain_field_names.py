"""Renames two fields for Python only. Their columns keep the name `table`.

No statement is run, so the ledger is not rebuilt and keeps its rows and its triggers.
"""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("economy", "0003_immutable_transfers")]
    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RemoveConstraint("account", "account_fits_its_holder"),
                migrations.RenameField("account", "table", "held_for"),
                migrations.AlterField(
                    "account",
                    "held_for",
                    models.UUIDField(db_column="table", null=True, unique=True),
                ),
                migrations.AddConstraint(
                    "account",
                    models.CheckConstraint(
                        name="account_fits_its_holder",
                        condition=models.Q(
                            holder="player", player__isnull=False, balance__isnull=False
                        )
                        | models.Q(holder="escrow", held_for__isnull=False, balance__isnull=False)
                        | models.Q(holder="house", player__isnull=True, balance__isnull=True),
                    ),
                ),
                migrations.RenameField("transfer", "table", "match_id"),
                migrations.AlterField(
                    "transfer",
                    "match_id",
                    models.UUIDField("match", db_column="table", db_index=True, null=True),
                ),
            ]
        )
    ]
