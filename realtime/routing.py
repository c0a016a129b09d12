from typing import Any

from channels.consumer import AsyncConsumer
from django.urls import path


def socket_path(route: str, consumer: type[AsyncConsumer]) -> Any:
    """Channels routes by Django's ``path``, whose types admit only views."""
    application: Any = consumer.as_asgi()
    return path(route, application)
