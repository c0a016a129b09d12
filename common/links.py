"""The site's address, for links that leave it."""

from functools import lru_cache

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse


def site_url(request: HttpRequest) -> str:
    return settings.SITE_URL or request.build_absolute_uri("/").rstrip("/")


@lru_cache(1024)
def path_to(route: str, *arguments: str) -> str:
    """As `reverse`, for the few paths that many pages ask for."""
    return reverse(route, args=arguments)
