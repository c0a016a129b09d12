"""Klondike-Solver's 156 digits: for each card, its rank from 01 to 13 and its suit from 1 to 4."""

import re

from engine import DECK, Card, Cards, KlondikeRules, Rules, rank, suit
from solver._readers.draft import Draft
from solver._readers.layout import Row, shape_of, whole_deal, wrong_game
from solver._readers.source import Line, fault
from solver._readers.words import words_of

_CODES = {f"{rank(card):02}{suit(card) + 1}": card for card in DECK}
_CODE_SIZE = 3
_DIGITS = _CODE_SIZE * len(DECK)
_LONGER_THAN_A_LABEL = 21
_WHOLE = re.compile(rf"(?<!\d)\d{{{_DIGITS}}}(?!\d)")  # Wherever it is: in a command, say.
_OPTION = re.compile(r"(?:(?<!\S)[-/]+\w+\W*|=)$")


def begins_digits(text: str, words: list[str]) -> bool:
    if _WHOLE.search(text):
        return True
    digits = _split_label(words)[1]
    return sum(map(len, digits)) >= _LONGER_THAN_A_LABEL or (
        len(digits) > 2 and all(word in _CODES for word in digits)
    )


def _is_digits(word: str) -> bool:
    """A long run of digits counts even with a slip in it, so that the slip is reported."""
    return word.isdigit() or sum(map(str.isdigit, word)) > max(
        _LONGER_THAN_A_LABEL, 0.9 * len(word)
    )


def _split_label(words: list[str]) -> tuple[list[str], list[str]]:
    start = len(words)
    while start and _is_digits(words[start - 1]):
        start -= 1
    sizes = [len(word) for word in words[start:]]
    numbered = len(sizes) > 1 and sizes[0] < _LONGER_THAN_A_LABEL
    if numbered and (sizes[0] != sizes[1] or sum(sizes[1:]) == _DIGITS):
        start += 1
    return words[:start], words[start:]


class DigitsDraft(Draft):
    def __init__(self, rules: Rules, line: int) -> None:
        super().__init__(rules, line)
        self._digits = ""
        self._lines: list[int] = []  # Each digit's.

    @property
    def complete(self) -> bool:
        return len(self._digits) >= _DIGITS

    def add(self, line: Line) -> str:
        text, rest = line.text, ""
        if not self._digits and (whole := _WHOLE.search(text)):
            before, rest = text[: whole.start()], text[whole.end() :]
            text = f"{'' if _OPTION.search(before) else before} {whole[0]}"
        words = words_of(text)
        if not self._digits:
            label, words = _split_label(words)
            self.label = " ".join(label)
        digits = "".join(words)
        if self._digits and len(digits) >= _DIGITS:
            self.deal()  # The next deal has begun, so this one is short.
        if len(digits) > 2 * _DIGITS:
            raise fault(line.number, f"a deal in digits has {_DIGITS}, not {len(digits)}")
        self._digits += digits
        self._lines += [line.number] * len(digits)
        return rest if _WHOLE.search(rest) else ""

    def deal(self) -> Cards:
        if not isinstance(self.rules, KlondikeRules):
            raise wrong_game(self.line, KlondikeRules(), self.rules)
        if len(self._digits) != _DIGITS:
            raise fault(self.line, f"a deal in digits has {_DIGITS}, not {len(self._digits)}")
        starts = range(0, len(self._digits), _CODE_SIZE)
        dealt = whole_deal([Row(self._lines[at], [self._card(at)]) for at in starts])
        table = [card for pile in shape_of(self.rules).across(dealt) for card in pile]
        return (*table, *dealt[len(table) :])

    def _card(self, at: int) -> Card:
        code = self._digits[at : at + _CODE_SIZE]
        if code not in _CODES:
            cause = f"{code!r} is not a card: write a rank from 01 to 13, then a suit from 1 to 4"
            raise fault(self._lines[at], cause)
        return _CODES[code]
