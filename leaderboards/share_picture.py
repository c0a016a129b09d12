"""The preview picture of a shared result."""

import io
import math
from functools import lru_cache

from PIL import Image, ImageDraw, ImageOps

from common.identity import Identity
from leaderboards.sharing import BAR_SQUARES, Summary
from leaderboards.typefaces import font_for

SIZE = 1200, 630

_FELT, _DEEP, _IVORY, _MUTED, _BRASS = "#1b6448", "#0b3022", "#f8f3e4", "#c6d9ca", "#e3c273"
_MARGIN, _TEXT_WIDTH = 84, 660
_CARD = 230, 322
_SMOOTHING = 2  # Pillow draws shapes with hard edges, so cards are drawn large and reduced.


def can_write(summary: Summary) -> bool:
    """Whether this machine has a font for its language."""
    lines = summary.game, summary.day, summary.headline, summary.rival, summary.details
    return all(font_for(words, 10) for words in lines)


@lru_cache(maxsize=32)
def png(summary: Summary, site: Identity) -> bytes:
    picture = ImageOps.colorize(Image.radial_gradient("L"), _FELT, _DEEP)
    picture = picture.resize(SIZE, Image.Resampling.BILINEAR)
    for angle, corner in ((14, (780, 110)), (-9, (850, 150))):
        card = _card_back(angle, site.logo)
        picture.paste(card, corner, card)
    _write(ImageDraw.Draw(picture), summary, site.name)
    file = io.BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()


def _write(draw: ImageDraw.ImageDraw, summary: Summary, site_name: str) -> None:
    def line(words: str, baseline: int, size: float, colour: str) -> None:
        if font := font_for(words, size):
            fitted = font.font_variant(size=size * min(1, _TEXT_WIDTH / font.getlength(words)))
            draw.text((_MARGIN, baseline), words, colour, fitted, anchor="ls")

    draw.rectangle((24, 24, SIZE[0] - 25, SIZE[1] - 25), outline=_BRASS, width=2)
    # Spaces between letters would break up a script that joins them.
    line(" ".join(site_name.upper()) if site_name.isascii() else site_name, 118, 28, _BRASS)
    line(f"{summary.game} · {summary.day}", 196, 42, _MUTED)
    line(summary.headline, 282, 72, _IVORY)
    if summary.rival:
        line(summary.rival, 426, 38, _IVORY)
    line(summary.details, 480 if summary.rival else 436, 36, _MUTED)
    line(summary.name, 556, 40, _BRASS)  # If no font has it, the page's title still does.
    for square in range(BAR_SQUARES):
        left, fill = _MARGIN + 56 * square, _BRASS if square < summary.squares else None
        draw.rounded_rectangle((left, 320, left + 44, 364), 7, fill, _BRASS, 2)


def _card_back(angle: int, logo: bytes) -> Image.Image:
    width, height = (side * _SMOOTHING for side in _CARD)
    card = Image.new("RGBA", (width, height))
    draw = ImageDraw.Draw(card)
    draw.rounded_rectangle((0, 0, width - 1, height - 1), 36, _IVORY, _DEEP, 3)
    draw.rounded_rectangle((22, 22, width - 23, height - 23), 20, "#7d2b27")
    draw.rounded_rectangle((40, 40, width - 41, height - 41), 10, outline=_BRASS, width=3)
    x, y = width / 2, height / 2
    if logo:
        emblem = ImageOps.contain(Image.open(io.BytesIO(logo)), (width - 130, height // 2))
        card.paste(emblem, ((width - emblem.width) // 2, (height - emblem.height) // 2))
    else:
        draw.polygon([(x + 6.5 * dx, y - 30 + 6.5 * dy) for dx, dy in _heart_outline()], _BRASS)
        draw.polygon([(x, y - 10), (x + 38, y + 105), (x - 38, y + 105)], _BRASS)
    return card.rotate(angle, Image.Resampling.BICUBIC, expand=True).reduce(_SMOOTHING)


def _heart_outline() -> list[tuple[float, float]]:
    """With y running down the page it stands on its lobes, as the head of a spade."""
    turns = (step * math.tau / 120 for step in range(120))
    terms = list(enumerate((13, -5, -2, -1), 1))
    return [
        (16 * math.sin(turn) ** 3, sum(weight * math.cos(n * turn) for n, weight in terms))
        for turn in turns
    ]
