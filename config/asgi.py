import os
from typing import Any

from django.core.asgi import get_asgi_application

from config.crowd_control import FewAtOnce

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
pages = FewAtOnce(get_asgi_application())

# These need Django's apps to be loaded.
from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402

from config.routing import socket_routes  # noqa: E402

application: Any = ProtocolTypeRouter({"http": pages, "websocket": URLRouter(socket_routes)})
