from argparse import ArgumentParser
from typing import Any

from allauth.mfa.models import Authenticator
from django.core.management import BaseCommand, CommandError

from accounts.models import Player


class Command(BaseCommand):
    help = "Remove the second factor of somebody who has lost their app and their recovery codes."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="The player's name.")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        try:
            player = Player.objects.get_by_natural_key(name)
        except Player.DoesNotExist:
            raise CommandError(f"There is no player called {name!r}.") from None
        removed, _by_model = Authenticator.objects.filter(user=player).delete()
        if not removed:
            raise CommandError(f"{player.username} has no second factor.")
        self.stdout.write(f"{player.username} can log in with their password alone.")
