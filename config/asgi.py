import os
from typing import Any

import django

from operations.processes.http_handler import OneTripHandler
from operations.processes.request_threads import RequestThreads

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup(set_prefix=False)
pages = RequestThreads(OneTripHandler())

# These need Django's apps to be loaded.
from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402

from config.routing import socket_routes  # noqa: E402

application: Any = ProtocolTypeRouter({"http": pages, "websocket": URLRouter(socket_routes)})
