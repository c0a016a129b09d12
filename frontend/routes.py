"""Addresses that every visitor is shown, such as those of the frame and of today's boards."""

from collections.abc import Hashable
from functools import lru_cache

from django.urls import reverse


@lru_cache(maxsize=1024)
def path_to(route: str, *arguments: Hashable) -> str:
    """As `reverse`, which would be a twentieth of a page's time."""
    return reverse(route, args=arguments)
