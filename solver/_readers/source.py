"""Text as people save it, read a line at a time within a limit."""

import io
import json
import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple, TextIO

from engine import RANKS, MalformedError

DEAL_LIMIT = 1_000_000  # Characters from the end of one deal to the end of the next.
_MOST_LINES = 20_000
TOO_LONG = f"a deal may take up at most 1 MB and {_MOST_LINES:,} lines"

_BLANKS = " \t\r\n\x1a"
_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_NUMBER_SIGN = re.compile(r"(?i)^(\s*(?:[a-z]{3,} )+)#(?=\d)")  # "Deal #3" starts no comment.
_PICTURES = {
    chr(0x1F0A1 + 16 * row + index + (face in "QK")): f" {face}{suit} "  # Past the knight.
    for row, suit in enumerate("SHDC")
    for index, face in enumerate(RANKS)
}
_PLAIN = str.maketrans(
    _PICTURES
    | dict(zip("♧♢♡❤♤“”„‘’«»", '♣♦♥♥♠"""\'\'""', strict=True))
    | dict.fromkeys("\ufeff\ufe0e\ufe0f\u200b\u200c\u200d\u200e\u200f\u2060\xad", "")
)


class Line(NamedTuple):
    number: int
    text: str
    indent: int = 0


def fault(line: int, cause: str) -> MalformedError:
    return MalformedError(f"Line {line}: {cause}.")


def decoded(stream: io.BufferedReader) -> TextIO:
    """The stream as text. Cards are ASCII or Unicode, so an older encoding harms only titles."""
    return io.TextIOWrapper(stream, json.detect_encoding(stream.peek(4)), errors="replace")


class Source:
    """Lines without comments or typography. Blank ones are left out."""

    def __init__(self, text: TextIO) -> None:
        self._text = text
        self._number = 0
        self.start_deal()

    def start_deal(self) -> None:
        self._room = DEAL_LIMIT
        self._last_line = self._number + _MOST_LINES

    def __iter__(self) -> Iterator[Line]:
        while written := self._text.readline(self._room + 1):
            text = written if written.isascii() else _without_typography(written)
            self._number += 1
            self._room -= max(len(written), len(text))
            if self._room < 0 or self._number > self._last_line:
                raise fault(self._number, TOO_LONG)
            if "\0" in text:
                raise fault(self._number, "this is not plain text")
            text = _NUMBER_SIGN.sub(r"\1", _TERMINAL_COLOUR.sub("", text))
            text = text.partition("#")[0].rstrip(_BLANKS)
            if trimmed := text.lstrip(_BLANKS):
                yield Line(self._number, trimmed, len(text) - len(trimmed))


def _without_typography(text: str) -> str:
    """A character at a time, as normalising a long run of accents takes quadratic time."""
    text = text.translate(_PLAIN)
    return text.translate({ord(char): unicodedata.normalize("NFKC", char) for char in set(text)})
