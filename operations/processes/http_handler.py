"""Django's ASGI handler, going to the request's thread once for the middleware and the view."""

from typing import Any

from asgiref.sync import sync_to_async
from django.conf import settings
from django.core.handlers.asgi import ASGIHandler
from django.core.handlers.exception import convert_exception_to_response
from django.http import HttpRequest, HttpResponseBase
from django.middleware.security import SecurityMiddleware
from servestatic.middleware import ServeStaticMiddleware


class OneTripHandler(ASGIHandler):
    """Every view is synchronous, yet the stock handler returns to the event loop at each layer."""

    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self._page = sync_to_async(self.get_response)
        # ServeStatic is asynchronous only, so it stands beside `MIDDLEWARE` and not in it.
        files = convert_exception_to_response(ServeStaticMiddleware(self._page))
        self._file: Any = convert_exception_to_response(SecurityMiddleware(files))

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        respond = self._file if request.path.startswith(settings.STATIC_URL) else self._page
        return await respond(request)
