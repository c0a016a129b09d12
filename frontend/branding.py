"""The site's name and logo in pages. A builtin of the templates, as some have no request."""

import io
import math
from functools import lru_cache

from django.template import Library
from django.templatetags.static import static
from django.urls import reverse
from PIL import Image, ImageOps

from common import identity
from common.identity import Identity

register = Library()

ICON_SIZES = (192, 512)
_SAFE_CIRCLE = 0.8  # What every mask on a home screen leaves of an icon.
_WORDMARK_BOX = 288, 96


@register.simple_tag
def site_identity() -> Identity:
    return identity.current()


@register.simple_tag
def site_name() -> str:
    return identity.current().name


@register.simple_tag
def icon_url(size: int = 192) -> str:
    site = identity.current()
    if site.logo:
        return reverse("logo", args=[site.revision, size])
    return static(f"site/app-{size}.png")


@lru_cache(maxsize=8)
def logo_png(site: Identity, shape: str) -> bytes:
    """In its own proportions (`wide`), or as a square icon of that many pixels."""
    logo = Image.open(io.BytesIO(site.logo))
    picture = ImageOps.contain(logo, _WORDMARK_BOX) if shape == "wide" else _icon(logo, int(shape))
    file = io.BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()


def _icon(logo: Image.Image, side: int) -> Image.Image:
    scale = side * _SAFE_CIRCLE / math.hypot(*logo.size)
    fitted = logo.resize((math.ceil(logo.width * scale), math.ceil(logo.height * scale)))
    icon = Image.new("RGB", (side, side), logo.getpixel((0, 0)))
    icon.paste(fitted, ((side - fitted.width) // 2, (side - fitted.height) // 2))
    return icon
