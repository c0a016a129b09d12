"""Finds the text that is marked for translation. `makemessages` would need gettext's tools."""

import re
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from django.conf import settings
from django.utils.translation import templatize

from engine import DECK, RULE_SETS, SUITS, card_name
from solver import Level

_KEYWORDS = DEFAULT_KEYWORDS | {
    "gettext_lazy": None,
    "gettext_noop": None,
    "ngettext_lazy": (1, 2),
    "pgettext_lazy": ((1, "c"), 2),
    "npgettext_lazy": ((1, "c"), 2, 3),
}
PACKAGES = (
    *("accounts", "coach", "common", "config", "engine", "frontend"),
    *("games", "leaderboards", "operations", "organiser", "realtime", "solver", "together"),
)
_MAY_BE_MARKED = re.compile(r"gettext|\b_\(|{% *(block)?trans")
_CARD_NAMES = "frontend/static/cards/cards.js"


def marked_text() -> Catalog:
    """Each message names its files but no line, so that it changes only when its text does."""
    found = Catalog(project=settings.SITE_NAME)
    for words, file, comment in _engines_words():
        found.add(words, locations=[(file, 0)], auto_comments=[comment])
    for package in PACKAGES:
        for path in sorted((settings.PROJECT_DIR / package).rglob("*.*")):
            file = path.relative_to(settings.PROJECT_DIR).as_posix()
            for english, comments, context in _marked_in(path):
                found.add(english, locations=[(file, 0)], auto_comments=comments, context=context)
    return found


def _marked_in(path: Path) -> Iterator[tuple[str | tuple[str, ...], list[str], str | None]]:
    if path.suffix not in (".py", ".js", ".html", ".txt", ".svg"):
        return
    method, source = "javascript" if path.suffix == ".js" else "python", path.read_text("utf-8")
    if not _MAY_BE_MARKED.search(source):
        return
    if "templates" in path.parts[len(settings.PROJECT_DIR.parts) :]:
        method, source = "python", re.sub(r"(?m)^\s+", "", templatize(source, origin=str(path)))
    options = {"jsx": False, "parse_template_string": True}
    for _, english, comments, context in extract(
        method, BytesIO(source.encode()), _KEYWORDS, ["Translators:"], options, True
    ):
        if "${" not in english:  # A name that is put together to be looked up.
            yield english, comments, context


def _engines_words() -> Iterator[tuple[str, str, str]]:
    """The engine and the solver know no gettext, so their words are looked up as they come."""
    for card in DECK:
        yield card_name(card), _CARD_NAMES, "A card, alone or inside a sentence."
    for card in DECK[:: len(SUITS)]:
        name = card_name(card).split()[0]
        for word in (name, f"{'an' if name[0] in 'ae' else 'a'} {name}"):
            yield word, _CARD_NAMES, "A card's rank, inside a sentence."
    for rules in RULE_SETS.values():
        yield rules.title, "engine/_catalogue.py", "A game."
        yield rules.label, "engine/_catalogue.py", f"A choice of rules for {rules.title}."
    for level in Level:
        yield level.value, "solver/_results.py", "How hard a deal is."
