from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from games import (
            exports,
            receivers,  # noqa: F401
        )

        exports.register()
