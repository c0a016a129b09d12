from django.apps import AppConfig


class TogetherConfig(AppConfig):
    name = "together"

    def ready(self) -> None:
        from together import export, receivers  # noqa: F401

        export.register()
