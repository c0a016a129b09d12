"""A player's own date, and changes of time zone.

After the first daily, a change waits for the player's next midnight. The date that begins then is
a floor: going west it lasts until the new zone has passed it, and going east it may be skipped.
"""

from collections.abc import Iterable
from datetime import UTC, date, datetime, time, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext

from accounts.models import Player, ZoneChange
from accounts.signals import zone_changed
from common import formats
from common.errors import InvalidError, LimitError

DAY = timedelta(days=1)
BETWEEN_CHANGES = timedelta(days=7)
# All that `today`, `next_midnight` and `current_zone` read, for callers that use `only()`.
ZONE_FIELDS = ("time_zone", "earlier_zone", "zone_applies_at")


@cache
def zone_names() -> frozenset[str]:
    return frozenset(available_timezones() - {"Factory", "localtime"})


def _date_in(zone: str, moment: datetime) -> date:
    return moment.astimezone(ZoneInfo(zone)).date()


def _midnight(day: date, zone: str) -> datetime:
    return datetime.combine(day, time(), ZoneInfo(zone)).astimezone(UTC)


def pending_change_at(player: Player, now: datetime | None = None) -> datetime | None:
    """When the zone last chosen will take over, if it has not yet."""
    applies_at = player.zone_applies_at
    return applies_at if applies_at and (now or timezone.now()) < applies_at else None


def current_zone(player: Player | None, now: datetime | None = None) -> ZoneInfo:
    if player is None:
        return ZoneInfo("UTC")
    return ZoneInfo(player.earlier_zone if pending_change_at(player, now) else player.time_zone)


def today(player: Player | None, now: datetime | None = None) -> date:
    now = now or timezone.now()
    day = now.astimezone(current_zone(player, now)).date()
    if player and player.zone_applies_at and player.zone_applies_at <= now:
        return max(day, _date_in(player.earlier_zone, player.zone_applies_at))
    return day


def day_starts_at(player: Player | None, day: date) -> datetime:
    """The first instant, in UTC, at which the player's date is `day` or later.

    It knows of the last change of zone only, so it is not for days over a week ago.
    """
    if player is None or player.zone_applies_at is None:
        return _midnight(day, player.time_zone if player else "UTC")
    before = _midnight(day, player.earlier_zone)
    if before <= player.zone_applies_at:
        return before
    return max(player.zone_applies_at, _midnight(day, player.time_zone))


def next_midnight(player: Player | None, now: datetime | None = None) -> datetime:
    """The instant, in UTC, at which the player's date next changes."""
    return day_starts_at(player, today(player, now) + DAY)


def dates_skipped_by(changes: Iterable[ZoneChange]) -> set[date]:
    skipped: set[date] = set()
    for change in changes:
        due = _date_in(change.old_zone, change.applies_at)
        reached = _date_in(change.new_zone, change.applies_at)
        skipped.update(due + step * DAY for step in range((reached - due).days))
    return skipped


def skipped_dates(player: Player) -> set[date]:
    """Dates that the player never has. No query, once `zone_changes` is prefetched."""
    return dates_skipped_by(player.zone_changes.all())


def next_change_allowed_at(player: Player) -> datetime | None:
    """None when the zone may be changed now."""
    last = player.zone_changes.order_by("asked_at").last()
    if last and timezone.now() < last.asked_at + BETWEEN_CHANGES:
        return last.asked_at + BETWEEN_CHANGES
    return None


@transaction.atomic
def change_zone(player: Player, zone: str) -> None:
    if zone not in zone_names():
        raise InvalidError(gettext("That is not a time zone. Give a name such as Asia/Kolkata."))
    locked = Player.objects.select_for_update(no_key=True)
    player.refresh_from_db(fields=[*ZONE_FIELDS, "first_daily_at"], from_queryset=locked)
    if zone == player.time_zone:
        return
    if player.first_daily_at:
        _log_change(player, zone)
    player.time_zone = zone
    player.save(update_fields=ZONE_FIELDS)
    zone_changed.send(Player, player=player)


def _log_change(player: Player, zone: str) -> None:
    if allowed_at := next_change_allowed_at(player):
        local = allowed_at.astimezone(current_zone(player, allowed_at))
        refusal = gettext(
            "The time zone can be changed once in seven days. Try again after %(time)s on %(date)s."
        )
        raise LimitError(
            refusal % {"time": f"{local:%H:%M}", "date": formats.day(local)},
            wait=allowed_at - timezone.now(),
        )
    now = timezone.now()
    change = player.zone_changes.create(
        old_zone=player.time_zone,
        new_zone=zone,
        asked_at=now,
        applies_at=next_midnight(player, now),
    )
    player.earlier_zone, player.zone_applies_at = change.old_zone, change.applies_at


def note_daily_started(player: Player) -> None:
    """Called as a daily run starts, in its transaction."""
    if player.first_daily_at is None:
        player.first_daily_at = timezone.now()
        # The zone that dated this run is written back, in case a free change has raced with it.
        Player.objects.filter(pk=player.pk, first_daily_at=None).update(
            first_daily_at=player.first_daily_at, time_zone=player.time_zone
        )
