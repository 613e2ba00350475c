from typing import Any

from django.db import migrations


def stock_the_house(apps: Any, schema_editor: Any) -> None:
    Account, Item = apps.get_model("economy", "Account"), apps.get_model("economy", "Item")
    for asset in ("points", "time_extension", "double_points"):
        Account.objects.get_or_create(holder="house", asset=asset, balance=None)
    Item.objects.get_or_create(key="time_extension", defaults={"price": 100})
    Item.objects.get_or_create(key="double_points", defaults={"price": 250, "daily_limit": 5})


class Migration(migrations.Migration):
    dependencies = [("economy", "0001_initial")]
    operations = [migrations.RunPython(stock_the_house, migrations.RunPython.noop)]
