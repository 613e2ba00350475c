from typing import Any

from django.db import migrations
from django.utils.translation import gettext_noop

STAKES = {
    ("liars_dice", 2): (500, 1_000, 2_000, 5_000),
    ("liars_dice", 3): (500, 2_000, 5_000, 10_000),
    ("liars_dice", 4): (500, 5_000, 10_000, 20_000),
    ("dice", 2): (500, 1_000, 5_000),
    ("dice", 3): (500, 2_000),
    ("dice", 4): (500, 2_000),
}
NAMES_AND_LEVELS = {
    500: (gettext_noop("Unlimited"), "easy"),
    1_000: (gettext_noop("Corner table"), "normal"),
    2_000: (gettext_noop("The parlour"), "normal"),
    5_000: (gettext_noop("Back room"), "expert"),
    10_000: (gettext_noop("High table"), "expert"),
    20_000: (gettext_noop("The vault"), "expert"),
}


def lay_the_tables(apps: Any, schema_editor: Any) -> None:
    Tier = apps.get_model("games", "Tier")
    for (game, seats), stakes in STAKES.items():
        for stake in stakes:
            name, level = NAMES_AND_LEVELS[stake]
            terms = {"name": name, "bot_level": level, "unlimited": stake == 500}
            Tier.objects.get_or_create(game=game, seats=seats, stake=stake, defaults=terms)


class Migration(migrations.Migration):
    dependencies = [("games", "0001_initial")]
    operations = [migrations.RunPython(lay_the_tables, migrations.RunPython.noop)]
