"""Names the usual faults of a proxy in front of the site, in the log and on the page."""

import logging
from http import HTTPStatus

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from common.links import is_api
from realtime.origin import ORIGIN_FAULT
from realtime.repeated_warnings import warn_seldom

logger = logging.getLogger(__name__)

_NO_UPGRADE = (
    "A WebSocket arrived as a plain request, so no game can be played. The proxy in front of the "
    "site must pass on the Upgrade and Connection headers for /ws/."
)
_NO_SCHEME = (
    "A request came through a proxy without X-Forwarded-Proto. If it began as HTTPS it is "
    "redirected for ever: have the proxy set that header."
)
_FEWER_PROXIES = (
    "PATIENCE_PROXY_COUNT is %s, but X-Forwarded-For names only %s, so players may share one "
    "address's limits. Have each proxy add to that header (for our Caddyfile, list the CDN's "
    "addresses in PATIENCE_TRUSTED_PROXIES), or lower the count."
)


class ForwardingMiddleware(MiddlewareMixin):
    """It comes first, before anything relies on the proxy's headers."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if request.path.startswith("/ws/"):
            warn_seldom(logger, _NO_UPGRADE)
            return HttpResponse(_NO_UPGRADE, "text/plain", HTTPStatus.UPGRADE_REQUIRED)
        if "HTTP_X_FORWARDED_FOR" in request.META:
            _make_up_the_forwarders(request)
            if settings.SECURE_SSL_REDIRECT and "HTTP_X_FORWARDED_PROTO" not in request.META:
                warn_seldom(logger, _NO_SCHEME)
        return None


class WrongOriginMiddleware(MiddlewareMixin):
    """Django refuses such a form as it does a stale one, which no reload would mend."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if response.status_code == HTTPStatus.FORBIDDEN and (addresses := _two_addresses(request)):
            warn_seldom(logger, ORIGIN_FAULT, *addresses)
            if not is_api(request):
                explanation = f"Nothing was changed. {ORIGIN_FAULT % addresses}"
                context = {"heading": "That came from another address", "explanation": explanation}
                return render(request, "site/error.html", context, status=response.status_code)
        return response


def _make_up_the_forwarders(request: HttpRequest) -> None:
    """allauth fails on too short a list. All of one is our proxies' word, so its first will do."""
    named = request.META["HTTP_X_FORWARDED_FOR"].split(",")
    if (lacking := settings.PROXY_COUNT - len(named)) > 0:
        warn_seldom(logger, _FEWER_PROXIES, settings.PROXY_COUNT, len(named))
        request.META["HTTP_X_FORWARDED_FOR"] = ",".join(named[:1] * lacking + named)


def _two_addresses(request: HttpRequest) -> tuple[str, str] | None:
    """Where a write was sent from and where it arrived, if a proxy may have made them differ."""
    origin = request.headers.get("Origin", "null")
    is_from_elsewhere = request.headers.get("Sec-Fetch-Site", "same-origin") != "same-origin"
    if request.method == "GET" or origin == "null" or is_from_elsewhere:
        return None
    reached = f"{request.scheme}://{request.get_host()}"
    return None if origin in (reached, settings.SITE_URL) else (origin[:100], reached)
