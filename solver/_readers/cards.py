"""A deal written as cards, whether as a list, pile by pile or in rows."""

import re

from engine import DECK, Card, Cards, Rules
from solver._readers import captions, piles, rows
from solver._readers.captions import Place
from solver._readers.draft import Draft
from solver._readers.layout import Row, Written, is_folded, other_games, shape_of, wrong_game
from solver._readers.source import Line, fault
from solver._readers.words import cards_of, first_card_at, is_card, marked_face_down, words_of

_HEADING = re.compile(r"(?i)\W*(talon|stock|deck|foundations?|waste|freecells)\s*:")
_EMPTY_FOUNDATION = re.compile(r"(?i)\b[CDHS]-0\b")
_CUT_CARD = re.compile(r"(?i)(?<=[\s,;<\"'])(?:10?|[2-9ATJQK])$")
_SURELY_CARDS = 8


def begins_cards(text: str, words: list[str]) -> bool:
    """Whether this is a deal's first line. A title may hold a word such as "as" or "3D"."""
    flags = list(map(is_card, words))
    if heading := _HEADING.match(text):
        rest = words_of(_EMPTY_FOUNDATION.sub("", text[heading.end() :]))
        return heading[1].lower() != "deck" or any(map(is_card, rest))
    if sum(flags) <= 1:
        caption = " ".join(words[:-1])
        is_named = captions.place_named(caption) or captions.number_in(caption) is not None
        return any(flags[-1:]) and bool(not caption or words[0].isdigit() or is_named)
    return sum(flags) >= min(_SURELY_CARDS, (len(words) - flags.index(True) + 1) // 2 + 1)


class CardsDraft(Draft):
    def __init__(self, rules: Rules, line: int) -> None:
        super().__init__(rules, line)
        self._lines: list[Written] = []
        self._heading: Place | None = None  # One that stood alone, and so heads the next line.
        self._marked: set[Card] = set()
        self._number = -1  # Of the latest numbered pile or row.
        self._count = 0
        self._cut = ""  # Half a card, where the line before was folded at a fixed width.

    @property
    def complete(self) -> bool:
        return self._count >= len(DECK)

    def add(self, line: Line) -> str:
        text, self._cut = _EMPTY_FOUNDATION.sub("", self._cut + line.text), ""
        caption, words = captions.split_caption(words_of(text))
        if not words and self._lines and captions.says_nothing(caption, text):
            return ""
        if cut := _CUT_CARD.search(text, max(0, len(text) - 2)):
            text, self._cut = text[: cut.start()], cut[0]
            caption, words = captions.split_caption(words_of(text))
        if len(words) >= len(DECK) - 1 and self._count > 1:
            self.deal()  # The next deal has begun, so this one is short.
        place = self._read_caption(caption, line, len(words))
        if words:
            row = Row(line.number, cards_of(words, line.number))
            offset = line.indent + first_card_at(text)
            self._lines.append(Written(row, place or self._heading, len(line.text), offset))
            self._marked |= marked_face_down(text)
            self._count += len(words)
        is_empty = place is Place.WASTE and not shape_of(self.rules).waste
        self._heading = None if words or is_empty else place or self._heading
        if self.complete and self._cut:
            cards_of([self._cut], line.number)
        return ""

    def _read_caption(self, caption: str, line: Line, cards: int) -> Place | None:
        if caption.lower().startswith("freecells") and _HEADING.match(line.text):
            raise fault(line.number, f"this is a FreeCell layout, not a {self.rules.title} one")
        place, number = captions.place_named(caption, line.text), captions.number_in(caption)
        if cards >= len(DECK) and not (_HEADING.match(line.text) and caption.lower() != "deck"):
            self.label = "" if _HEADING.match(line.text) else caption
            return None
        if place:
            if any(place is written.place for written in self._lines):
                self.deal()  # The next deal has begun.
        elif not self._lines and not _HEADING.match(line.text):
            self.label = caption
        elif number is None:
            cards_of(caption.split()[bool(_HEADING.match(line.text)) :], line.number)
        elif number < self._number:
            raise fault(line.number, f"{number} follows {self._number}: write them in order")
        elif self._number >= 0:
            self.label = ""  # It was only the number of the first pile.
        self._number = self._number if number is None else number
        return place

    def deal(self) -> Cards:
        rules, lines = self.rules, self._lines or [Written(Row(self.line, []), None, 0, 0)]
        has_headings = any(line.place for line in lines)
        may_be_list = is_folded(lines) and not has_headings
        found = rows.find_rows(rules, lines)
        if found and not (may_be_list and (found.start or self.label)):
            return rows.deal_in_rows(rules, lines, found, self._marked)
        if not may_be_list:
            for game in other_games(rules):
                if rows.find_rows(game, lines):
                    raise wrong_game(self.line, game, rules)
        if has_headings:
            deal = piles.deal_with_headings(rules, lines)
        else:
            deal = piles.deal_without_headings(rules, lines)
            if not may_be_list and not shape_of(rules).fits([line.row for line in lines]):
                rows.check_nothing_lies_beside_rows(rules, lines)
        return piles.as_marked(rules, deal, lines, self._marked)
