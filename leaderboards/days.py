"""Finding a day's daily from the words in an address."""

import re
from contextlib import suppress
from datetime import date

from django.utils import timezone
from django.utils.translation import gettext

from accounts import zones
from accounts.models import Player
from common import formats
from common.errors import InvalidError, NotFoundError
from engine import SOLITAIRES
from games import dailies
from games.models import Round

TODAY = "today"


def find(solitaire: str, when: str, viewer: Player | None) -> tuple[date, Round | None]:
    """The date, and its daily unless the site had none that day. A day to come tells nothing."""
    check_game(solitaire)
    day = zones.today(viewer) if when == TODAY else _parse(when)
    if not has_opened(day):
        raise NotFoundError(gettext("That day has not opened yet."))
    return day, dailies.find_daily(solitaire, day)


def check_game(solitaire: str) -> None:
    if solitaire not in SOLITAIRES:
        sentence = gettext("There is no such game: choose %(games)s.")
        raise NotFoundError(sentence % {"games": formats.one_of(SOLITAIRES)})


def has_opened(day: date) -> bool:
    return dailies.opens_at(day) <= timezone.now()


def _parse(text: str) -> date:
    if re.fullmatch(r"[1-9]\d{3}-\d\d-\d\d", text, re.ASCII):
        with suppress(ValueError):
            return date.fromisoformat(text)
    raise InvalidError(gettext("Give the day as a date such as 2026-12-25, or as today."))
