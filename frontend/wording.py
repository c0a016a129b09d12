"""Tags and filters for text in the player's language. A builtin of the templates."""

import json
from collections.abc import Callable
from functools import cache, wraps
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.template import Library, RequestContext
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language, gettext, ngettext, to_locale
from django.views.i18n import JSONCatalog

from accounts import languages
from accounts.sessions import account_of
from common import formats
from common.catalogues import PLURAL_PROBE

register = Library()


def _unless_missing(write: Callable[..., str]) -> Callable[..., Any]:
    @wraps(write)
    def template_filter(value: Any, *style: str) -> Any:
        return "" if value in (None, "") else write(value, *style)

    return template_filter


for _write in (formats.number, formats.percent, formats.nth, formats.all_of, formats.one_of):
    register.filter(_unless_missing(_write))
register.filter(_unless_missing(formats.day), expects_localtime=True)


@register.filter
def translated(word: str) -> str:
    """For the engine's own words: a game's title, the label of its rules, a level."""
    return gettext(str(word)) if word else ""


@register.filter
def as_is(text: str) -> str:
    """For a code or a player's words among translated ones, so that a browser leaves it alone."""
    return format_html('<bdi translate="no">{}</bdi>', text) if text else ""


@register.simple_tag
def language_tag() -> str:
    """Such as en-GB."""
    return to_locale(formats.active_language()).replace("_", "-")


@register.simple_tag
def language_name() -> str:
    """Empty on a site that has only one."""
    names = dict(settings.LANGUAGES)
    return names.get(formats.active_language(), "") if len(names) > 1 else ""


@register.simple_tag
def offered_languages() -> list[tuple[str, str]]:
    """Django's `get_available_languages` would translate “English” for those who look for it."""
    return list(settings.LANGUAGES)


@register.simple_tag(takes_context=True)
def chosen_language(context: RequestContext) -> str:
    return languages.chosen(account_of(context.request), context.request.COOKIES)


@register.simple_tag
def script_catalogue() -> str:
    """For `site/js/gettext.js`. It is in the page, so that no script waits for it."""
    return _script_catalogue(get_language()) if get_language() in settings.CATALOGUES else ""


@cache
def _script_catalogue(language: str) -> str:
    request = HttpRequest()
    request.method = "GET"
    answer = JSONCatalog.as_view(packages=["frontend"])(request)
    contents = {
        "catalog": json.loads(answer.content)["catalog"],  # type: ignore[attr-defined]
        "forms": [int(ngettext(*PLURAL_PROBE, count)) for count in range(200)],
    }
    # `json_script` would spend six bytes on every letter outside ASCII.
    text = json.dumps(contents, ensure_ascii=False, separators=(",", ":")).replace("<", r"\u003c")
    return SafeString(f'<script id="catalogue" type="application/json">{text}</script>')
