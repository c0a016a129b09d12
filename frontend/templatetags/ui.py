"""The design system's tags and filters."""

import re
import zlib
from collections.abc import Hashable, Sequence
from functools import cache, lru_cache
from importlib import import_module
from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.forms.utils import flatatt
from django.template import Context, Library
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.translation import get_language, gettext

from common import formats
from frontend.calendars import Month
from frontend.charts import Plot, Point
from frontend.preferences import LOOKS, Preferences

register = Library()

_LEFT_OPEN_MS = 3_600_000

_AVATAR_TINTS = 8
_format_once = lru_cache(4096)(format_html)


def drawn_once(template: str, **context: Hashable) -> str:
    """For a small template that shows nothing but this context, and often the same."""
    return _drawn(template, get_language(), **context)


@lru_cache(4096)
def _drawn(template: str, language: str | None, **context: Hashable) -> str:
    return render_to_string(template, context)


@register.simple_tag
@cache
def icon(name: str) -> str:
    markup = '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>'
    return format_html(markup, static("site/icons.svg"), name)


@register.simple_tag
def avatar(name: object, size: str = "") -> str:
    initials = "".join(word[0] for word in re.findall(r"[^\W_]+", str(name))[:2]).upper()
    tint = zlib.crc32(str(name).encode()) % _AVATAR_TINTS
    markup = '<span class="avatar tint-{} {}" data-initials="{}" aria-hidden="true"></span>'
    return _format_once(markup, tint, size, initials[:2] or "?")


@register.filter
def duration(ms: int | None) -> str:
    """Such as 3:07 or 1:03:07."""
    if ms is None:
        return "–"
    minutes, seconds = divmod(ms // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


@register.filter
def time_taken(run: Any) -> str:
    """An ended run's time. One given up after hours was left open, and has none worth showing."""
    return duration(run.ms if run.won or run.ms < _LEFT_OPEN_MS else None)


@register.filter
def against_par(total: int, par: int | None) -> str:
    """Such as +3, par or −1."""
    if not par:
        return ""
    # Translators: A total that is level with par.
    return gettext("par") if total == par else f"{total - par:+}".replace("-", "−")


@register.simple_tag(takes_context=True)
def navigation(context: Context) -> str:
    request, sections = context.get("request"), import_module(settings.NAVIGATION)
    current = request and sections.section_of(request.path)
    return drawn_once(
        "site/navigation.html", tabs=sections.TABS, menu=sections.MENU, current=current
    )


@register.simple_tag(takes_context=True)
def return_here(context: Context) -> str:
    """The query string that brings a player back to this page after signing in or up."""
    request = context.get("request")
    if request is None or request.method != "GET":
        return ""
    on_the_way = request.path.startswith("/accounts/")
    target = request.GET.get("next", "/") if on_the_way else request.get_full_path()
    return "" if target == "/" else f"?{urlencode({'next': target})}"


@register.inclusion_tag("site/calendar.html")
def month_calendar(month: Month) -> dict[str, Any]:
    return {"month": month}


@register.inclusion_tag("site/bar_chart.html")
def bar_chart(points: Sequence[Point], caption: str, unit: str = "", **plot: Any) -> dict[str, Any]:
    return {"plot": Plot(points, **plot), "caption": caption, "unit": unit}


register.inclusion_tag("site/line_chart.html", name="line_chart")(bar_chart)


@register.filter
def in_unit(figure: str, unit: str) -> str:
    return formats.percent(figure) if unit == "%" else figure + unit


@register.simple_tag
def preference_attributes(preferences: Preferences | str) -> str:
    """For the root element: ``data-theme="dark"``, and ``data-left-hand`` only when it is on."""
    if not isinstance(preferences, Preferences):  # The server's error page has no context.
        return ""
    simple = ((name, value) for name, value in preferences if isinstance(value, str | bool))
    return flatatt({f"data-{name.replace('_', '-')}": value for name, value in simple})


@register.inclusion_tag("site/preference_switch.html", takes_context=True)
def preference_switch(context: Context, name: str, label: str, help: str = "") -> dict[str, Any]:
    return {"name": name, "label": label, "help": help, "on": getattr(context["preferences"], name)}


@register.inclusion_tag("site/preference_samples.html", takes_context=True)
def preference_samples(context: Context, name: str, legend: str) -> dict[str, Any]:
    chosen = getattr(context["preferences"], name)
    return {"name": name, "legend": legend, "choices": LOOKS[name], "chosen": chosen}
