"""The groups of players, beside friends, that a board can be narrowed to."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from django.conf import settings
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from accounts.models import Player
from common.errors import NotFoundError, SignInRequiredError

CLUB_PREFIX = "club-"


@dataclass(frozen=True)
class Circle:
    key: str  # As in a board's `?who=`.
    name: str
    players: Iterable[int] = field(repr=False)  # Lazy, so the keys of cached pages leave it out.


def circles_of(player: Player | None) -> list[Circle]:
    return import_string(settings.BOARD_CIRCLES)(player) if player else []


def find(player: Player | None, key: str) -> Circle:
    if player is None:
        raise SignInRequiredError(_("Sign in to see your club’s board."))
    for circle in circles_of(player):
        if circle.key == key:
            return circle
    raise NotFoundError(_("You are in no such club."))
