"""A daily entry for the player's own calendar (RFC 5545), for where no push can reach."""

from datetime import date, time
from urllib.parse import urlsplit

from django.utils import timezone
from django.utils.translation import gettext

from common import identity

_ESCAPES = str.maketrans({"\\": r"\\", ";": r"\;", ",": r"\,", "\n": r"\n", "\r": ""})
_BYTES_A_LINE = 75


def daily(site: str, first_day: date, at: time) -> str:
    """Its time has no zone, so it keeps to the device's own evening."""
    title = gettext("Play today’s dailies at %(site)s") % {"site": identity.current().name}
    title = title.translate(_ESCAPES)
    lines = (
        "BEGIN:VCALENDAR",
        "VERSION:2.0",
        "PRODID:-//Patience Club//Daily reminder//EN",
        "BEGIN:VEVENT",
        f"UID:dailies@{urlsplit(site).netloc}",
        f"DTSTAMP:{timezone.now():%Y%m%dT%H%M%SZ}",
        f"DTSTART:{first_day:%Y%m%d}T{at:%H%M%S}",
        "DURATION:PT10M",
        "RRULE:FREQ=DAILY",
        "TRANSP:TRANSPARENT",
        f"SUMMARY:{title}",
        f"DESCRIPTION:{site}/",
        f"URL:{site}/",
        "BEGIN:VALARM",
        "ACTION:DISPLAY",
        f"DESCRIPTION:{title}",
        "TRIGGER:PT0S",
        "END:VALARM",
        "END:VEVENT",
        "END:VCALENDAR",
    )
    return "".join(f"{_folded(line)}\r\n" for line in lines)


def _folded(line: str) -> str:
    fits = line.encode()[:_BYTES_A_LINE].decode(errors="ignore")  # Never half a character.
    return line if fits == line else f"{fits}\r\n{_folded(' ' + line[len(fits) :])}"
