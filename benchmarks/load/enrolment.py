"""Runs beside the server. A thousand sign-ups through the form would be minutes of hashing."""

from django.db import transaction
from django.test import Client

from accounts import tokens
from accounts.models import Player


@transaction.atomic
def enrol(count: int) -> None:
    """Prints an API token, a session key and the name for each new player."""
    first = Player.objects.count()
    for number in range(first, first + count):
        player, client = Player.objects.create_user(f"load{number}"), Client()
        client.force_login(player)
        print(tokens.issue(player.pk, "load"), client.session.session_key, player.username)
