from django.apps import AppConfig


class CoachConfig(AppConfig):
    name = "coach"

    def ready(self) -> None:
        from coach import exports, fair_hints
        from coach.audit import downloads  # noqa: F401

        exports.register()
        fair_hints.register()
