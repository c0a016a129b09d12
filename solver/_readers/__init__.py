"""Deals as people bring them. The format of each is told by its first line."""

import io
import re
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple, TextIO

from engine import DECK, Cards, MalformedError, Rules
from solver._readers.cards import CardsDraft, begins_cards
from solver._readers.digits import DigitsDraft, begins_digits
from solver._readers.draft import Draft
from solver._readers.solvitaire import JsonDraft, begins_json
from solver._readers.source import DEAL_LIMIT, TOO_LONG, Line, Source, decoded, fault
from solver._readers.words import is_card, not_a_card, words_of

__all__ = ["DEAL_LIMIT", "ReadDeal", "decoded", "read_deal", "read_deals"]

_MOST_TITLE_WORDS = 30
_GAME_NUMBER = re.compile(r"(?i)\W*(?:game|seed)\s*[:=]\s*\d+\W*")  # As Klondike-Solver lists one.
_ANY_NUMBER = re.compile(r"(?i)\W*(?:(?:game|deal|seed)\W*)?\d{1,20}")
_ONLY_A_NUMBER = (
    "this names a deal by a number, which is another program's and says nothing of the cards: "
    "write them out or, if it is PySolFC's, ask for the deal by number"
)


class ReadDeal(NamedTuple):
    label: str  # As written, or else the deal's place in its file, from 1.
    cards: Cards
    line: int
    file: str | None = None


def read_deal(text: str, rules: Rules) -> Cards:
    """The one deal in the text. Raises ``MalformedError``, naming the line and the cause."""
    if len(text) > DEAL_LIMIT:
        raise MalformedError(f"That is too long: {TOO_LONG}.")
    first, *more = islice(read_deals(io.StringIO(text, newline=None), rules), 2)
    if more:
        raise fault(more[0].line, "a second deal begins here, and only one can be played")
    return first.cards


def read_deals(
    text: TextIO, rules: Rules, warn: Callable[[MalformedError], None] = lambda warning: None
) -> Iterator[ReadDeal]:
    """Each deal in turn, holding one at a time. There must be at least one.

    ``warn`` hears of each line that is passed over although it may have been meant as a deal.
    """
    source = Source(text)
    draft: Draft | None = None
    title: Line | None = None
    count = 0
    for line in source:
        while line.text:
            if draft is None:
                draft = _begin(rules, line)
                is_lost = _is_number(title) and _is_number(line)
                if title and (is_lost or _GAME_NUMBER.fullmatch(title.text)):
                    warn(fault(title.number, _ONLY_A_NUMBER))
            if draft is None:
                title = line
                break
            line = Line(line.number, draft.add(line))
            if draft.complete:
                count += 1
                yield ReadDeal(
                    draft.label or _number_in(title) or str(count), draft.deal(), draft.line
                )
                draft = title = None
                source.start_deal()
    if draft:
        draft.deal()  # It was cut short, and says how.
    if title and _is_number(title):
        if not count:
            raise fault(title.number, _ONLY_A_NUMBER)
        warn(fault(title.number, _ONLY_A_NUMBER))
    if not count:
        raise fault(
            title.number if title else 1,
            f"no deal was found: a deal is {len(DECK)} cards, such as QH 7H TS and so on",
        )


def _is_number(line: Line | None) -> bool:
    return bool(line and _ANY_NUMBER.fullmatch(line.text))


def _begin(rules: Rules, line: Line) -> Draft | None:
    """A reader for the deal that this line begins, or None if it is only a title."""
    if begins_json(line):
        return JsonDraft(rules, line.number)
    words = words_of(line.text)
    if begins_cards(line.text, words):
        return CardsDraft(rules, line.number)
    if begins_digits(line.text, words):
        return DigitsDraft(rules, line.number)
    is_table_header = any(word.endswith(str(len(DECK))) for word in words[-1:])
    if len(words) > _MOST_TITLE_WORDS and not is_table_header and _is_terse(words):
        raise not_a_card(next(word for word in words[1:] if not is_card(word)), line.number)
    return None


def _is_terse(words: list[str]) -> bool:
    """Unlike prose. To pass over a deal in an unknown notation would hide that it was lost."""
    return sum(len(word) <= 3 for word in words) > 0.8 * len(words)


def _number_in(title: Line | None) -> str:
    """A deal's number may stand on a line of its own."""
    return title.text if title and title.text.isdigit() else ""
