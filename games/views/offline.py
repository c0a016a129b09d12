"""The service worker, and the pages that it keeps for when there is no signal."""

import hashlib
import json
import re
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple
from uuid import UUID

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.http import Http404, HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.views.decorators.cache import cache_control
from django.views.decorators.http import conditional_page, require_safe

from common import identity
from common.identity import Identity
from engine import RULE_SETS
from frontend.preferences import preferences_of
from games.models import Deal, Game
from games.statistics import Summary
from games.views.common import SOLITAIRE_TITLES
from games.views.table import table_context

# What scripts and style sheets ask for. The files that a page names are read from the page.
_ASKED_FOR = ("site/js/*.js", "site/*.svg", "cards/*", "table/*/*.js")
_IMPORTED_STYLES = ("site/css/*.css", "table/*.css")  # Only while debugging are they not joined.


class Edition(NamedTuple):
    """All that a device keeps of one release, in one language."""

    name: str
    pages: dict[str, str]  # By path.
    files: list[str]


@require_safe
@cache_control(no_cache=True)
@conditional_page
def service_worker(request: HttpRequest) -> HttpResponse:
    edition = _edition(get_language(), identity.current(), joined=not settings.DEBUG)
    contents = {
        "name": edition.name,
        "home": reverse("games:offline"),
        "pages": list(edition.pages),
        "files": edition.files,
        "fingerprinted": not settings.DEBUG,
    }
    script = render_to_string("offline/worker.js", {"edition": json.dumps(contents)})
    return HttpResponse(script, content_type="text/javascript")


@require_safe
def page(request: HttpRequest, rules_key: str = "") -> HttpResponse:
    edition = _edition(get_language(), identity.current(), joined=not settings.DEBUG)
    if request.path not in edition.pages:
        raise Http404
    return HttpResponse(edition.pages[request.path], headers={"Edition": edition.name})


@lru_cache(maxsize=32)
def _edition(language: str | None, site: Identity, *, joined: bool) -> Edition:
    """Its pages are drawn without a request, so they cannot hold anything of any player's."""
    shared = {"without_slots": True, "preferences": preferences_of(None)}
    home = render_to_string("offline/home.html", shared | {"solitaires": SOLITAIRE_TITLES})
    pages: dict[str, str] = {reverse("games:offline"): home}
    for key in RULE_SETS:
        table = render_to_string("offline/table.html", shared | _blank_table(key))
        pages[reverse("games:offline", args=[key])] = table
    text = "".join(pages.values())
    named = re.findall(rf'"({re.escape(settings.STATIC_URL)}[^"#]+)', text)
    if site.logo:
        named.append(reverse("logo", args=[site.revision, "wide"]))
    asked_for = _static_names(*_ASKED_FOR, *(settings.TABLE_FILES if joined else _IMPORTED_STYLES))
    files = sorted({*named, *map(static, asked_for)})
    return Edition(hashlib.sha256(f"{text}{files}".encode()).hexdigest()[:16], pages, files)


def _static_names(*patterns: str) -> list[str]:
    paths = (Path(name) for finder in get_finders() for name, _ in finder.list([]))
    return [path.as_posix() for path in paths if any(map(path.match, patterns))]


def _blank_table(rules_key: str) -> dict[str, Any]:
    """One page serves every deal of a rule set, with blanks that its scripts fill in."""
    par, number = (SafeString(f'<span data-figure="{name}"></span>') for name in ("par", "number"))
    game = Game(id=UUID(int=0), deal=Deal(rules_key=rules_key, par=par, number=number))
    return table_context(game) | {
        "kind": SafeString("<span data-kind></span>"),
        "record": Summary(),
    }
