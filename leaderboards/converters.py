"""The parts of this app's addresses."""

from datetime import date

from django.urls import register_converter
from django.urls.converters import StringConverter

from engine import SOLITAIRES
from leaderboards.models import EITHER


class Solitaire(StringConverter):
    regex = "|".join(SOLITAIRES)


class StreakKind(StringConverter):
    regex = "|".join((EITHER, *SOLITAIRES))


class Day:
    regex = "2[0-9]{3}-[0-9]{2}-[0-9]{2}"

    def to_python(self, value: str) -> date:
        return date.fromisoformat(value)

    def to_url(self, value: date) -> str:
        return str(value)


register_converter(Solitaire, "board_game")
register_converter(StreakKind, "streak_kind")
register_converter(Day, "board_day")
