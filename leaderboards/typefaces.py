"""Finding a typeface for a player's name, since Pillow's own has little more than ASCII."""

import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from functools import cache

from PIL import ImageFont, features
from PIL.ImageFont import FreeTypeFont

# Pillow looks for each among the machine's fonts: Linux's first, then macOS's and Windows's.
_INSTALLED = (
    *("DejaVuSans.ttf", "NotoSans-Regular.ttf", "NotoSansCJK-Regular.ttc", "FreeSans.ttf"),
    *("Arial Unicode.ttf", "segoeui.ttf", "msyh.ttc"),
)
_IN_NO_FONT = "\uffff"


def font_for(words: str, size: float) -> FreeTypeFont | None:
    """One that draws all of the words rightly, if there is one."""
    if _needs_shaping(words) and not features.check_feature("raqm"):
        return None
    return next((font.font_variant(size=size) for font in _fonts() if _has(font, words)), None)


def _fonts() -> Iterator[FreeTypeFont]:
    own = ImageFont.load_default()
    assert isinstance(own, FreeTypeFont)
    yield own
    for path in _installed():
        yield ImageFont.truetype(path)


@cache
def _installed() -> list[str]:
    paths = []
    for name in _INSTALLED:
        with suppress(OSError):
            paths.append(str(ImageFont.truetype(name).path))
    return paths


def _has(font: FreeTypeFont, words: str) -> bool:
    """Pillow does not say what a font lacks, but every such letter comes out as the same box."""
    box = bytes(font.getmask(_IN_NO_FONT))
    return all(letter.isascii() or bytes(font.getmask(letter)) != box for letter in words)


def _needs_shaping(words: str) -> bool:
    """Letter by letter from the left, these would come out backwards or with marks astray."""
    return any(
        unicodedata.bidirectional(letter) in ("R", "AL") or unicodedata.category(letter)[0] == "M"
        for letter in words
    )
