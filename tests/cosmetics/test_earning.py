from cosmetics import wardrobe
from cosmetics.catalogue import SOURCES
from progress.achievements.catalogue import BY_KEY
from progress.models import StageWin
from progress.tour import wins
from progress.tour.stages import STAGES


def test_every_source_is_something_that_can_be_done():
    feats = {stage.feat for stage in STAGES} | {f"achievement:{key}" for key in BY_KEY}
    assert SOURCES.keys() - feats == {f"stars:{3 * len(STAGES)}"}


def test_a_venues_last_stage_earns_its_trophy_and_the_last_star_the_gold_dice(ada, bob):
    def inherit(stages, stars):
        StageWin.objects.filter(player=bob).delete()
        for stage in stages:
            StageWin.objects.create(player=bob, stage=stage, stars=stars, series=0)
        wins.hand_over(StageWin.objects.filter(player=bob), ada)
        return wardrobe.owned(ada.pk)

    assert inherit([1, 2, 3], stars=3) == set()
    assert inherit([4], stars=2) == {"teacup"}
    trophies = {"teacup", "pearl", "sleeper", "dragon", "andes", "salon"}
    assert inherit(range(5, 25), stars=3) == trophies
    assert inherit([4], stars=3) == trophies | {"gold"}
