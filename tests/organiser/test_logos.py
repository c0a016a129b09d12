import io

import pytest
from django.core.exceptions import ValidationError
from PIL import Image, ImageCms, ImageOps

from organiser import logos
from tests.support.organising import is_near, opened, saved

RED, BLUE = (200, 30, 30), (30, 30, 200)


def flag():
    picture = Image.new("RGB", (128, 64), RED)
    picture.paste(BLUE, (64, 0, 128, 64))
    return picture


def on_its_side():
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = 6, "A phone"
    return saved(flag().rotate(90, expand=True), "JPEG", exif=exif)


AS_SAVED = {
    **{
        kind: lambda kind=kind: saved(flag(), kind)
        for kind in ["JPEG", "WEBP", "GIF", "BMP", "TIFF"]
    },
    "icon": lambda: saved(flag(), "ICO", sizes=[(128, 64)]),
    "photograph": on_its_side,
    "for print": lambda: saved(flag().convert("CMYK"), "JPEG"),
    "palette": lambda: saved(flag().quantize()),
    "animated": lambda: saved(flag(), "GIF", save_all=True, append_images=[flag().rotate(180)]),
    "in a clear frame": lambda: saved(ImageOps.expand(flag().convert("RGBA"), 200, (0, 0, 0, 0))),
    "with a profile": lambda: saved(
        flag(), icc_profile=ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    ),
    "with a broken profile": lambda: saved(flag(), icc_profile=b"nonsense"),
}


@pytest.mark.parametrize("how", AS_SAVED)
def test_a_logo_is_the_same_however_it_was_saved(how):
    content = logos.read(AS_SAVED[how]())
    logo = opened(content)
    assert 1.7 < logo.width / logo.height <= 2
    assert is_near(logo.getpixel((logo.width // 4, logo.height // 2)), RED)
    assert is_near(logo.getpixel((logo.width * 3 // 4, logo.height // 2)), BLUE)
    assert b"A phone" not in content


def test_sixteen_bits_of_grey_stay_grey():
    logo = opened(logos.read(saved(Image.new("I;16", (40, 40), 32768))))
    assert is_near(logo.getpixel((20, 20)), (128, 128, 128))


@pytest.mark.parametrize("ink", [0, 255])
def test_artwork_with_no_background_shows_against_the_one_it_is_given(ink):
    picture = Image.new("RGBA", (90, 90))
    picture.paste((ink, ink, ink, 255), (10, 10, 80, 80))
    logo = opened(logos.read(saved(picture))).convert("L")
    assert abs(logo.getpixel((0, 0)) - logo.getpixel((40, 40))) > 180


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (lambda: io.BytesIO(b"%PDF-1.7"), "PNG or a JPEG"),
        (lambda: io.BytesIO(b"<svg xmlns='http://www.w3.org/2000/svg'/>"), "PNG or a JPEG"),
        (lambda: io.BytesIO(saved(flag(), "JPEG").read()[:-200]), "PNG or a JPEG"),
        (lambda: saved(Image.new("RGBA", (9, 9))), "blank"),
        (lambda: saved(Image.new("1", (6000, 6000))), "too large"),
    ],
)
def test_what_is_no_logo_is_refused_with_its_cause(file, cause):
    with pytest.raises(ValidationError, match=cause):
        logos.read(file())
