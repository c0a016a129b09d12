from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        from accounts import (
            exports,
            receivers,  # noqa: F401
        )

        exports.register()
