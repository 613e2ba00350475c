from django.utils import translation

from economy.models import ITEMS, Asset, Item
from games.engine import commands


def test_each_of_the_engines_items_is_an_asset_that_the_shop_has_terms_for(hall):
    keys = [item.value for item in commands.Item]
    assert keys == ITEMS
    assert set(Item.objects.values_list("key", flat=True)) == set(keys)


def test_an_item_is_named_in_the_readers_language():
    for language, label in [("en", "Double points"), ("zh-hans", "双倍卡")]:
        with translation.override(language):
            assert Asset.DOUBLE_POINTS.label == label
