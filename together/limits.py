"""What one player can create, and how large it can grow."""

from datetime import timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from common.errors import LimitError

CHALLENGES_A_DAY = 50
RACES_A_DAY = 100
FEWEST_RACERS, MOST_RACERS = 2, 8
CLUBS_A_PLAYER = 20
MEMBERS_A_CLUB = 200
DAYS_A_SEASON = 30
WATCHERS_A_GAME = 200  # In each web process.
SECONDS_BETWEEN_REACTIONS = 1


def check_daily_limit(made: QuerySet[Any], most: int, refusal: str) -> None:
    yesterday = timezone.now() - timedelta(days=1)
    times = made.filter(created_at__gt=yesterday).values_list("created_at", flat=True)
    if len(times) >= most:
        raise LimitError(refusal, wait=min(times, default=timezone.now()) - yesterday)
