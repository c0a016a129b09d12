"""What is wrong with a request's fields, as sentences for a player in place of Pydantic's."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import islice, pairwise
from typing import Any

from django.utils.translation import gettext, gettext_lazy, ngettext

_MOST_TOLD = 5
_LONGEST_NAME = 40

NOT_AN_OBJECT = gettext_lazy("The body must be a JSON object.")
_NOT_TAKEN = gettext_lazy("“%(field)s” cannot take that value.")
_MISSING = gettext_lazy("Give a value for “%(field)s”.")
# By Pydantic's type of error, or else by its first word.
_SENTENCES = {
    "missing": _MISSING,
    "extra_forbidden": gettext_lazy("There is no field “%(field)s”."),
    "greater_than_equal": gettext_lazy("“%(field)s” must be at least %(ge)s."),
    "less_than_equal": gettext_lazy("“%(field)s” must be at most %(le)s."),
    "too_short": gettext_lazy("“%(field)s” has too few items."),
    "too_long": gettext_lazy("“%(field)s” has too many items."),
    "timezone": gettext_lazy("“%(field)s” must be a time with its zone."),
    "datetime": gettext_lazy("“%(field)s” must be a time, such as 2026-12-25T09:30:00Z."),
    "date": gettext_lazy("“%(field)s” must be a date, such as 2026-12-25."),
    "int": gettext_lazy("“%(field)s” must be a whole number."),
    "bool": gettext_lazy("“%(field)s” must be true or false."),
    "string": gettext_lazy("“%(field)s” must be text."),
    "list": gettext_lazy("“%(field)s” must be a list."),
    "uuid": gettext_lazy("“%(field)s” must be an id that this site gave out."),
}


def in_words(faults: Iterable[dict[str, Any]]) -> str:
    by_field = defaultdict(list)
    for fault in faults:
        by_field[_field(*fault["loc"])].append(fault)
    return " ".join(_sentence(*each) for each in islice(by_field.items(), _MOST_TOLD))


def message_in_words(error: Exception) -> str:
    """The same for a socket's message. msgspec names the field only in its error's text."""
    if missing := re.search(r"missing required field `(\w+)`$", str(error)):
        return _MISSING % {"field": missing[1]}
    if wrong := re.search(r"at `\$\.(\w+)`$", str(error)):
        return _NOT_TAKEN % {"field": wrong[1]}
    return gettext("That message could not be read.")


def _field(place: str, *path: str | int) -> str:
    """Such as `commands[2].ms`. Pydantic also names the members of a union, which are left out."""
    if place == "body":
        path = path[1:]  # The first is the view's own name for the body.
    name = str(path[0]) if path else ""
    for before, part in pairwise(path):
        if isinstance(part, int):
            name += f"[{part}]"
        elif isinstance(before, int):
            name += f".{part}"
    return name[:_LONGEST_NAME]


def _sentence(field: str, faults: list[dict[str, Any]]) -> str:
    kind, facts = faults[0]["type"], {**faults[0].get("ctx", {}), "field": field}
    if not field:
        return str(NOT_AN_OBJECT)
    if len(faults) > 1:  # It fits no member of a union.
        return _NOT_TAKEN % facts
    if kind in ("literal_error", "enum"):
        return _choices(field, facts["expected"])
    if kind == "string_too_long":
        sentence = ngettext(
            "“%(field)s” can have at most %(max_length)s character.",
            "“%(field)s” can have at most %(max_length)s characters.",
            facts["max_length"],
        )
        return sentence % facts
    return (_SENTENCES.get(kind) or _SENTENCES.get(kind.split("_")[0], _NOT_TAKEN)) % facts


def _choices(field: str, expected: str) -> str:
    """Pydantic lists them in English and as Python writes them: `'easy', 'hard' or True`."""
    as_json = {"True": "true", "False": "false", "None": "null"}
    choices = [as_json.get(each, each.strip("'")) for each in re.split(", | or ", expected)]
    if len(choices) == 1:
        sentence = gettext("For “%(field)s”, give %(choices)s or leave it out.")
    else:
        sentence = gettext("For “%(field)s”, choose one of these: %(choices)s.")
    return sentence % {"field": field, "choices": ", ".join(choices)}
