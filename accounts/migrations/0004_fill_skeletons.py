from typing import Any

from django.db import migrations
from django.db.models import Q
from django.utils import timezone

from accounts import names

AT_ONCE = 500


def fill_skeletons(apps: Any, schema_editor: Any) -> None:
    """Give each name its skeletons, and exempt one that looks like an older player's."""
    players = apps.get_model("accounts", "Player").objects
    waiting = players.filter(skeleton=None).order_by("pk")
    while batch := list(waiting.only("username")[:AT_ONCE]):
        for player in batch:
            as_written, in_lower_case = names.skeletons(player.username)
            alike = players.filter(Q(skeleton=as_written) | Q(lower_skeleton=in_lower_case))
            players.filter(pk=player.pk).update(
                skeleton=as_written,
                lower_skeleton=in_lower_case,
                lookalike=player.pk if alike.exists() else 0,
            )


def end_logins_of_the_suspended(apps: Any, schema_editor: Any) -> None:
    players = apps.get_model("accounts", "Player").objects
    players.filter(suspended_until__gt=timezone.now()).update(suspensions=1)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_lookalikes_and_logins")]

    operations = [
        migrations.RunPython(fill_skeletons, migrations.RunPython.noop),
        migrations.RunPython(end_logins_of_the_suspended, migrations.RunPython.noop),
    ]
