"""Reading a logo as it was saved by a phone, a scanner or a designer."""

import io
import math
from contextlib import suppress
from typing import IO, cast

from django.core.exceptions import ValidationError
from django.utils.translation import gettext
from PIL import Image, ImageCms, ImageOps, ImageStat

# Not all that Pillow knows: for some formats it would run another program.
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "AVIF", "BMP", "ICO", "TIFF")
_MOST_PIXELS = 30_000_000
_SIDE = 512
_MOST_OBLONG = 6
_WHITE, _FELT = "#ffffff", "#0e3a2a"
_LIGHT = 170  # Of 255. Lighter artwork is lost on white.


def read(file: IO[bytes]) -> bytes:
    """A small, upright and opaque PNG in sRGB, with nothing of the camera's data."""
    try:
        picture = _decoded(file)
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        raise ValidationError(
            gettext("That file cannot be read as a picture. Save it as a PNG or a JPEG."), "invalid"
        ) from None
    logo = _on_a_plate(picture)
    logo.thumbnail((_SIDE, _SIDE))
    shortest = math.ceil(max(logo.size) / _MOST_OBLONG)
    if min(logo.size) < shortest:
        size = max(logo.width, shortest), max(logo.height, shortest)
        corner = cast(tuple[int, ...], logo.getpixel((0, 0)))
        logo = ImageOps.pad(logo, size, color=corner)
    saved = io.BytesIO()
    logo.save(saved, "PNG")
    return saved.getvalue()


def _decoded(file: IO[bytes]) -> Image.Image:
    picture: Image.Image = Image.open(file, formats=_FORMATS)
    picture.draft(None, (2 * _SIDE, 2 * _SIDE))  # A JPEG can be decoded small.
    if picture.width * picture.height > _MOST_PIXELS:
        raise ValidationError(gettext("That picture is too large. Save a smaller one."), "large")
    ImageOps.exif_transpose(picture, in_place=True)
    if picture.mode.startswith("I"):  # Converting 16 bits would clip them, and not scale them.
        picture = picture.convert("I").point(lambda level: level / 257).convert("L")
    converted = picture.convert("RGBA")
    if profile := picture.info.get("icc_profile"):
        source = picture if picture.mode == "CMYK" else converted
        with suppress(ImageCms.PyCMSError):  # As browsers do, with a profile that does not fit.
            srgb = ImageCms.createProfile("sRGB")
            managed = ImageCms.profileToProfile(source, io.BytesIO(profile), srgb, outputMode="RGB")
            assert managed
            managed.putalpha(converted.getchannel("A"))
            return managed
    return converted


def _on_a_plate(picture: Image.Image) -> Image.Image:
    """Artwork with no background gets a margin, on a colour that it shows against."""
    box = picture.getbbox()
    if box is None:
        raise ValidationError(gettext("That picture is blank."), "blank")
    is_cut_out = picture.getchannel("A").getextrema()[0] != 255
    art = picture.crop(box)
    lightness = ImageStat.Stat(art.convert("L"), art.getchannel("A")).mean[0]
    margin = min(art.size) // 8 if is_cut_out else 0
    size = art.width + 2 * margin, art.height + 2 * margin
    plate = Image.new("RGB", size, _FELT if lightness > _LIGHT else _WHITE)
    plate.paste(art, (margin, margin), art)
    return plate
