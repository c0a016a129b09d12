"""The site's addresses: its own, for links that leave it, and which of its paths are what."""

from functools import lru_cache
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse


def site_url(request: HttpRequest) -> str:
    return settings.SITE_URL or request.build_absolute_uri("/").rstrip("/")


def is_only_here(link: str) -> bool:
    """Whether it would lead nowhere from another device."""
    return urlsplit(link).hostname in ("localhost", "127.0.0.1", "::1")


def is_api(request: HttpRequest) -> bool:
    """Its reference, at /api/docs, is a page like any other."""
    return request.path.startswith("/api/") and not request.path.startswith("/api/docs")


@lru_cache(1024)
def path_to(route: str, *arguments: str) -> str:
    """As `reverse`, for the few paths that many pages ask for."""
    return reverse(route, args=arguments)
