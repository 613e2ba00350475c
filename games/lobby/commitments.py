"""Each player's next secret, which is fixed before they choose a seed."""

from games.models import NextSecret, new_secret


def next_commitment(player_id: int) -> str:
    return NextSecret.objects.get_or_create(player_id=player_id)[0].commitment


def take_secret(player_id: int) -> str:
    """Return the player's next secret, and draw them a new one.

    The caller holds the lock on the player, so no two matches get the same secret.
    """
    secret = NextSecret.objects.get_or_create(player_id=player_id)[0].secret
    NextSecret.objects.filter(player=player_id).update(secret=new_secret())
    return secret
