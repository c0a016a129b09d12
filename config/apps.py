from importlib import import_module

from django.apps import AppConfig


class ProjectConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        # Here rather than in the package's __init__, so that `solve` starts without Celery.
        from config import celery  # noqa: F401

        import_module("realtime.receivers")
        for app in ("accounts", "games", "leaderboards", "coach", "together"):
            import_module(f"{app}.receivers")
            import_module(f"{app}.exports").register()
