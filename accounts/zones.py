"""A player's own date."""

from datetime import date
from zoneinfo import ZoneInfo

from django.utils import timezone

from accounts.models import Player


def today(player: Player | None) -> date:
    return timezone.localdate(timezone=ZoneInfo(player.time_zone if player else "UTC"))


def note_daily_started(player: Player) -> None:
    """Called as a daily run starts, in its transaction."""
