from django.apps import AppConfig


class CoachConfig(AppConfig):
    name = "coach"

    def ready(self) -> None:
        from coach import exports
        from coach.audit import downloads  # noqa: F401

        exports.register()
