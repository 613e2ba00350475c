from accounts.models.door import AddressUse, Admission, Invitation
from accounts.models.name_rules import NameRule
from accounts.models.players import FOR_GOOD, FormerName, Player, PlayerManager, Token

__all__ = [
    "FOR_GOOD",
    "AddressUse",
    "Admission",
    "FormerName",
    "Invitation",
    "NameRule",
    "Player",
    "PlayerManager",
    "Token",
]
