"""Work for an organiser, and pictures for a logo."""

import io

from PIL import Image

from accounts import invitations, renaming
from coach.models import Flag
from organiser import powers


def to_organise(organiser, member):
    """The member has played a daily."""
    powers.make_admin(organiser)
    renaming.report_name(organiser, member, "It is the name of the boss’s dog.")
    Flag.objects.create(game=member.results.earliest("pk").game, ms_a_move=80)
    return {"invited": invitations.make(60, note="Second floor").pk, "reported": member.pk}


def saved(picture, kind="PNG", **options):
    file = io.BytesIO()
    picture.save(file, kind, **options)
    file.seek(0)
    file.name = "logo.png"  # Whatever it really is.
    return file


def opened(content):
    return Image.open(io.BytesIO(content)).convert("RGB")


def is_near(pixel, colour):
    return all(abs(one - other) < 24 for one, other in zip(pixel, colour, strict=True))
