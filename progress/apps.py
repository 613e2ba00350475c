from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class ProgressConfig(AppConfig):
    name = "progress"
    verbose_name = _("Progress")

    def ready(self) -> None:
        from games.engine.modes import Mode
        from games.lobby import entry
        from progress.tour import starting

        entry.STAGE_OPENERS[Mode.TOUR] = starting.begin
