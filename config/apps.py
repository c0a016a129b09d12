from django.apps import AppConfig


class ProjectConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        # Here rather than in the package's __init__, so that `solve` starts without Celery.
        from config import celery  # noqa: F401
