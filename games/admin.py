from django.contrib import admin

from economy.admin import TypedAmounts
from games.models import Tier


@admin.register(Tier)
class TierAdmin(TypedAmounts):
    list_display = ["name", "game", "seats", "stake", "bot_level", "unlimited"]
    list_filter = ["game", "seats"]
