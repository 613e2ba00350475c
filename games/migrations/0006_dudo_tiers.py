from typing import Any

from django.db import migrations

#: The names are those of the same stakes in the other games, and so are already translated.
TIERS = {
    500: ("Unlimited", "easy"),
    2_000: ("The parlour", "normal"),
    5_000: ("Back room", "expert"),
}


def lay_the_tables(apps: Any, schema_editor: Any) -> None:
    Tier = apps.get_model("games", "Tier")
    for seats in (2, 3, 4):
        for stake, (name, level) in TIERS.items():
            terms = {"name": name, "bot_level": level, "unlimited": stake == 500}
            Tier.objects.get_or_create(game="dudo", seats=seats, stake=stake, defaults=terms)


class Migration(migrations.Migration):
    dependencies = [("games", "0005_puzzle_revealed_on")]
    operations = [migrations.RunPython(lay_the_tables, migrations.RunPython.noop)]
