from django.apps import AppConfig


class TogetherConfig(AppConfig):
    name = "together"

    def ready(self) -> None:
        from together import (
            exports,
            receivers,  # noqa: F401
        )

        exports.register()
