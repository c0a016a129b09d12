from importlib import import_module

from django.apps import AppConfig
from django.conf import settings

from common import catalogues
from common.data_folder import writing_to


class ProjectConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        # Here rather than in the package's __init__, so that `solve` starts without Celery.
        from config import celery  # noqa: F401

        with writing_to(settings.DATA_DIR):
            catalogues.compile_changed(settings.CATALOGUES, into=settings.LOCALE_PATHS[0])
        import_module("realtime.receivers")
        for app in ("accounts", "games", "leaderboards", "coach", "together", "organiser"):
            import_module(f"{app}.receivers")
            import_module(f"{app}.exports").register()
