from celery.signals import beat_init
from django.apps import AppConfig


class OperationsConfig(AppConfig):
    name = "operations"

    def ready(self) -> None:
        from operations import check_ins

        beat_init.connect(check_ins.watch_beat)
