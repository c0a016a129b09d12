"""When a club posts, and of which day."""

from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from together.clubs.posts.models import Webhook

_DAY = timedelta(days=1)
_NOON = 12


def _moment_on(webhook: Webhook, day: date) -> datetime:
    return datetime.combine(day, time(webhook.hour), ZoneInfo(webhook.time_zone)).astimezone(UTC)


def _last_posting_day(webhook: Webhook, now: datetime) -> date:
    today = now.astimezone(ZoneInfo(webhook.time_zone)).date()
    return today if _moment_on(webhook, today) <= now else today - _DAY


def next_moment(webhook: Webhook, now: datetime) -> datetime:
    return _moment_on(webhook, _last_posting_day(webhook, now) + _DAY)


def day_to_tell(webhook: Webhook, now: datetime) -> date:
    """A morning's post is of the day before, as few have played yet."""
    day = _last_posting_day(webhook, now)
    return day - _DAY if webhook.hour < _NOON else day
