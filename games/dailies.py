"""The dailies: which rules each date has, when it is open, and making its deal."""

import secrets
from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta

from django.core.cache import cache
from django.db import IntegrityError, transaction
from django.utils import timezone

from common.queueing import enqueue
from engine import SOLITAIRES, Rules
from games import deals
from games.models import Round
from solver import Level

DAILY_LEVEL = Level.MEDIUM
DAYS_AHEAD = 7

# A day opens at midnight at UTC+14, and closes an hour after it has ended at UTC-12.
_OPENS = timedelta(hours=-14)
_CLOSES = timedelta(days=1, hours=13)


def daily_rules(solitaire: str, day: date) -> Rules:
    return SOLITAIRES[solitaire].daily(day)


def opens_at(day: date) -> datetime:
    return datetime.combine(day, time(), UTC) + _OPENS


def closes_at(day: date) -> datetime:
    return datetime.combine(day, time(), UTC) + _CLOSES


def open_days() -> list[date]:
    return [day for day in days_to_keep_ready() if opens_at(day) <= timezone.now()]


def days_to_keep_ready() -> list[date]:
    """From the earliest open day to a week past the latest."""
    now = timezone.now()
    first, last = (now - _CLOSES).date() + timedelta(days=1), (now - _OPENS).date()
    return [first + timedelta(days=step) for step in range((last - first).days + DAYS_AHEAD + 1)]


def missing_dailies(days: list[date]) -> Iterator[tuple[str, date]]:
    """Those nearest to today come first, as most players are waiting for them."""
    made = set(Round.objects.filter(day__in=days).values_list("solitaire", "day"))
    today = timezone.now().date()
    nearest = sorted(days, key=lambda day: abs(day - today))
    return ((name, day) for day in nearest for name in SOLITAIRES if (name, day) not in made)


def open_dailies_are_ready() -> bool:
    return not any(missing_dailies(open_days()))


def find_daily(solitaire: str, day: date) -> Round | None:
    return Round.objects.select_related("deal").filter(solitaire=solitaire, day=day).first()


def ensure_daily(solitaire: str, day: date) -> Round:
    """The day's daily, made if need be. Of two workers making it at once, the first is kept.

    A daily's hash is public from the moment that it is stored, so one that exists is never swapped.
    """
    if daily := find_daily(solitaire, day):
        return daily
    deal = deals.find_fair(daily_rules(solitaire, day), DAILY_LEVEL)
    try:
        with transaction.atomic():
            deal.save()
            return Round.objects.create(
                deal=deal,
                solitaire=solitaire,
                day=day,
                salt=secrets.token_hex(16),
                opens_at=opens_at(day),
                closes_at=closes_at(day),
            )
    except IntegrityError:
        return Round.objects.get(solitaire=solitaire, day=day)


def ask_for_preparing() -> None:
    """At most one such task waits at a time, so a player's own request is never far back."""
    if cache.add("dailies-preparing", True, 60):
        enqueue("games.tasks.prepare_dailies")


def prepare_one() -> None:
    """Make the most pressing daily, and ask for the next, until a week is in hand."""
    cache.delete("dailies-preparing")
    if missing := next(missing_dailies(days_to_keep_ready()), None):
        ensure_daily(*missing)
        ask_for_preparing()
