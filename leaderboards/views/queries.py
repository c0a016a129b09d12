"""Reading a page's query string."""

import re
from datetime import date

from django.http import HttpRequest
from django.utils.translation import gettext

from common.errors import InvalidError
from leaderboards import periods


def page_number(request: HttpRequest) -> int:
    text = request.GET.get("page", "1")
    if not re.fullmatch(r"[1-9]\d{0,8}", text, re.ASCII):
        raise InvalidError(gettext("A page is a number, from 1."))
    return int(text)


def month_shown(request: HttpRequest, today: date) -> date:
    """The first of the month that was asked for, or of this one."""
    period = periods.named(request.GET.get("month", "month"), today)
    if period is None or period.kind != "month":
        raise InvalidError(gettext("Give the month as in 2026-12."))
    return period.first
