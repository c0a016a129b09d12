"""Numbers, dates and lists as the active language writes them."""

from collections.abc import Iterable
from datetime import date
from functools import cache

from babel import Locale, UnknownLocaleError, lists, numbers
from django.utils import dateformat
from django.utils.translation import get_language, pgettext, pgettext_lazy, to_locale

from common.catalogues import ENGLISH

DATE_STYLES = {
    # Translators: 25 Dec. These are Django's date formats, in which d and j are the day, l its
    # name, n the month, F its name, M its short name and Y the year. Put \ before other letters.
    "short": pgettext_lazy("date format", "j M"),
    # Translators: 25 December
    "long": pgettext_lazy("date format", "j F"),
    # Translators: 25 Dec 2026
    "short_year": pgettext_lazy("date format", "j M Y"),
    # Translators: 25 December 2026
    "long_year": pgettext_lazy("date format", "j F Y"),
    # Translators: Friday 25 December
    "weekday": pgettext_lazy("date format", "l j F"),
    # Translators: Fri 25 Dec 2026
    "weekday_year": pgettext_lazy("date format", "D j M Y"),
    # Translators: December 2026
    "month": pgettext_lazy("date format", "F Y"),
    # Translators: 25 Dec, 14:05
    "moment": pgettext_lazy("date format", "j M, H:i"),
}
_ORDINALS = {
    # Translators: A place in a ranking. Unicode's rules for your language's ordinals choose
    # among these four. Most languages only ever use "other".
    "other": pgettext_lazy("ordinal: other", "%(number)sth"),
    "one": pgettext_lazy("ordinal: one", "%(number)sst"),
    "two": pgettext_lazy("ordinal: two", "%(number)snd"),
    "few": pgettext_lazy("ordinal: few", "%(number)srd"),
}


def active_language() -> str:
    """English where translation is turned off, as it may be in a management command."""
    return get_language() or ENGLISH


@cache
def _locale(language: str) -> Locale:
    try:
        return Locale.parse(to_locale(language))
    except UnknownLocaleError:  # Django knows a language or two that Babel does not.
        return _locale(ENGLISH)


@cache
def _group_symbol(language: str) -> str:
    return numbers.get_group_symbol(_locale(language))


def number(whole: int) -> str:
    """Such as 1,234."""
    if whole < 1000:
        return str(whole)
    return f"{whole:,}".replace(",", _group_symbol(active_language()))


def percent(figure: int | str) -> str:
    return pgettext("a percentage", "%(number)s%%") % {"number": figure}


def nth(place: int) -> str:
    """Such as 1,234th."""
    form = _locale(active_language()).ordinal_form(place)
    return _ORDINALS.get(form, _ORDINALS["other"]) % {"number": number(place)}


def day(when: date, style: str = "long") -> str:
    return dateformat.format(when, str(DATE_STYLES[style]))


def all_of(things: Iterable[object]) -> str:
    """Such as "Ann, Bo and Cy"."""
    return lists.format_list([*map(str, things)], "standard", _locale(active_language()))


def one_of(things: Iterable[object]) -> str:
    """Such as "Ann, Bo or Cy"."""
    return lists.format_list([*map(str, things)], "or", _locale(active_language()))
