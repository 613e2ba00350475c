"""Deleting an account anonymises it. Its transfers and matches stay, so that the books add up."""

from allauth.account.models import EmailAddress
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction

from accounts.models import Player
from games.matches import departures
from staff.models import Action


@transaction.atomic
def delete_account(player_id: int) -> None:
    player = Player.objects.locked(player_id)
    departures.leave_everything(player_id)
    # Nobody can sign up with a tilde, so this name is free and the old one becomes so.
    player.username, player.email, player.last_login = f"deleted~{player_id}", "", None
    player.is_active = player.is_staff = player.is_superuser = False
    player.set_unusable_password()
    player.save()
    player.groups.clear()
    player.tokens.all().delete()
    player.former_names.all().delete()
    EmailAddress.objects.filter(user=player).delete()
    _forget_staff_records(player)


def _forget_staff_records(player: Player) -> None:
    """Who did what and when is kept. The words may name the player, so they go."""
    player.staff_actions.update(reason="", detail="")
    about_players = ContentType.objects.get_for_model(Player)
    entries = LogEntry.objects.filter(content_type=about_players, object_id=str(player.pk))
    entries.update(object_repr=player.username, change_message="")
    voids = Action.objects.filter(match__seats__player=player)
    LogEntry.objects.filter(object_id__in=[str(void.match_id) for void in voids]).update(
        change_message=""
    )
    voids.update(reason="")
