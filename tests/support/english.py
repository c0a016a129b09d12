"""Finds what was left in English, where everything should be in the pseudo-language."""

import re
import zoneinfo
from html.parser import HTMLParser

READ_ATTRIBUTES = ("abbr", "alt", "aria-label", "data-deals", "label", "placeholder", "title")
_READ_METAS = {"description", "og:description", "og:title", "og:image:alt"}
_NOT_WORDS = {"code", "kbd", "pre", "script", "style", "textarea"}
_VOID = {"br", "hr", "img", "input", "link", "meta", "source", "wbr"}
# Addresses, cards' notation, and names that stay the same in every language.
_UNIVERSAL = re.compile(r"\w+://\S+|\S+@\S+|\b[A2-9TJQK][CDHS]\b|\bUTC\b|Patience Club|English")
_ZONES = zoneinfo.available_timezones()
# Such as 12,5%: a number that was written for readers, in an attribute that browsers read.
_DECIMAL_COMMA = re.compile(r"^-?\d+,\d+%?$|\(-?\d+,\d")


def in_text(text, names=()):
    """The text, if it has a plain Latin word that is not one of these names."""
    rest = _UNIVERSAL.sub("", text)
    if text.strip().replace(" ", "_") in _ZONES or not re.search("[A-Za-z]{2}", rest):
        return []
    for name in sorted(names, key=len, reverse=True):
        rest = rest.replace(name, "")
    return [" ".join(text.split())] if re.search("[A-Za-z]{2}", rest) else []


class _Reader(HTMLParser):
    def __init__(self, names):
        super().__init__()
        self.found, self._names, self._open = [], names, []

    def handle_starttag(self, tag, attributes):
        given = {name: value or "" for name, value in attributes}
        is_exempt = tag in _NOT_WORDS or given.get("translate") == "no"
        is_exempt |= tag != "html" and given.get("lang", "ru") != "ru"
        if not (is_exempt or any(exempt for _, exempt in self._open)):
            is_read = given.get("name", given.get("property")) in _READ_METAS and tag == "meta"
            for name in (*READ_ATTRIBUTES, *["content"] * is_read):
                self.found += in_text(given.get(name, ""), self._names)
        self.found += [
            f"{name}={value}"
            for name, value in given.items()
            if name not in (*READ_ATTRIBUTES, "points") and _DECIMAL_COMMA.search(value)
        ]
        if tag not in _VOID:
            self._open.append((tag, is_exempt))

    def handle_endtag(self, tag):
        while any(name == tag for name, _ in self._open) and self._open.pop()[0] != tag:
            pass

    def handle_data(self, text):
        if not any(exempt for _, exempt in self._open):
            self.found += in_text(text, self._names)


def in_page(html, names=()):
    """Whatever is marked `translate="no"`, or with another `lang`, is meant to stay as it is."""
    reader = _Reader(names)
    reader.feed(html)
    return reader.found


def in_mail(message, names=()):
    lines = [message.subject, *message.body.splitlines()]
    return [found for line in lines for found in in_text(line, names)]
