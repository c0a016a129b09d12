"""The site's address, for links that leave it."""

from django.conf import settings
from django.http import HttpRequest


def site_url(request: HttpRequest) -> str:
    return settings.SITE_URL or request.build_absolute_uri("/").rstrip("/")
