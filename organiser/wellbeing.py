"""Whether the site's parts are well, and what to do if not, in an organiser's words."""

from datetime import timedelta
from typing import Literal, NamedTuple

from django.conf import settings
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext, ngettext
from redis import RedisError

from accounts import outbox
from accounts.models import Letter
from games import dailies
from leaderboards.models import Device, Push
from leaderboards.push import outbox as push_outbox
from operations import heartbeats

_OVERDUE = timedelta(minutes=5)

State = Literal["well", "off", "unwell"]


class Check(NamedTuple):
    part: str
    state: State
    sentence: str


def checks() -> list[Check]:
    found = [
        Check(gettext("Dailies"), *_dailies()),
        Check(gettext("Mail"), *_mail()),
        Check(gettext("Push reminders"), *_push()),
    ]
    return [*found, Check(gettext("Workers"), *_workers())] if settings.REDIS_URL else found


def _held_up() -> Q:
    """It has failed once, or no worker has come for it."""
    return Q(attempts__gt=0) | Q(due_at__lt=timezone.now() - _OVERDUE)


def _dailies() -> tuple[State, str]:
    days = dailies.days_to_keep_ready()
    missing = {day for _, day in dailies.missing_dailies(days)}
    open_days = dailies.open_days()
    if missing.intersection(open_days):
        return "unwell", gettext("A daily is not dealt yet. If this lasts, read the server’s log.")
    ahead = sum(day < min(missing, default=day.max) for day in days) - len(open_days)
    if not ahead:
        return "unwell", gettext(
            "Today’s are dealt, but not the next. If this lasts, read the server’s log."
        )
    return "well", ngettext(
        "Dealt for today, and %(days)d day ahead.",
        "Dealt for today, and %(days)d days ahead.",
        ahead,
    ) % {"days": ahead}


def _mail() -> tuple[State, str]:
    if not outbox.has_mail_server():
        return "off", gettext("Members use recovery codes. To send mail, set EMAIL_URL.")
    if stuck := Letter.objects.filter(_held_up()).count():
        return "unwell", ngettext(
            "%(count)d email is held up. Check EMAIL_URL, and read the server’s log.",
            "%(count)d emails are held up. Check EMAIL_URL, and read the server’s log.",
            stuck,
        ) % {"count": stuck}
    if lost := outbox.undelivered_since(timezone.now() - outbox.TRIED_FOR):
        return "unwell", ngettext(
            "Mail to %(count)d member could not be delivered. The server’s log says why.",
            "Mail to %(count)d members could not be delivered. The server’s log says why.",
            lost,
        ) % {"count": lost}
    return "well", gettext("Nothing is held up.")


def _push() -> tuple[State, str]:
    if not settings.PUSH_SERVICES:
        return "off", gettext("Turned off by PATIENCE_PUSH_SERVICES.")
    if stuck := Push.objects.filter(_held_up()).count():
        return "unwell", ngettext(
            "%(count)d reminder is held up. Check that the server can reach the internet.",
            "%(count)d reminders are held up. Check that the server can reach the internet.",
            stuck,
        ) % {"count": stuck}
    if service := push_outbox.refused_lately():
        refusal = gettext("%(service)s refused a reminder. The server’s log says how.")
        return "unwell", refusal % {"service": service}
    if devices := Device.objects.count():
        return "well", ngettext(
            "%(count)d device takes them.", "%(count)d devices take them.", devices
        ) % {"count": devices}
    return "off", gettext("Nobody has asked for them yet. Browsers offer them only over HTTPS.")


def _workers() -> tuple[State, str]:
    try:
        absent = heartbeats.absent()
    except RedisError:
        return "unwell", gettext("Redis does not answer.")
    if absent:
        return "unwell", gettext("Not running: %(parts)s.") % {"parts": ", ".join(absent)}
    return "well", gettext("All are running.")
