"""Solvitaire's JSON, read token by token.

A JSON parser would lose each card's line, and refuse the curly quotes, trailing commas and
folded lines that a deal picks up on its way through an email.
"""

import re

from engine import Cards, Rules
from solver._readers.draft import Draft
from solver._readers.layout import Row, laid_out, other_games, shape_of
from solver._readers.source import Line, fault
from solver._readers.words import cards_of, words_of

_START = re.compile(r"""[\s\[,"']*\{\s*(?:$|["']|\w[\w ]*:)""")
_PILES_KEY = re.compile(r"""(?i)tableau piles["']?\s*:\s*\[""")
_TOKEN = re.compile(r"[\[\]{}:,]|[^\[\]{}:,]+")
_PLACES = {
    "tableaupiles": "piles",
    "stock": "stock",
    "waste": "waste",
    "hole": "waste",
    "foundations": "waste",
}


def begins_json(line: Line) -> bool:
    if _START.match(line.text):
        return True
    if _PILES_KEY.search(line.text):  # Taken for a title, it would leave the stock back to front.
        raise fault(line.number, 'the JSON with these "tableau piles" does not begin with {')
    return False


class JsonDraft(Draft):
    def __init__(self, rules: Rules, line: int) -> None:
        super().__init__(rules, line)
        self._places: dict[str, list[Row]] = {place: [] for place in _PLACES.values()}
        self._place: str | None = None  # None under a key that holds no cards.
        self._text: list[Line] = []  # Since the last punctuation: a key or a value.
        self._depth = 0
        self._closed = False

    @property
    def complete(self) -> bool:
        return self._closed

    def add(self, line: Line) -> str:
        for match in _TOKEN.finditer(line.text, 0 if self._depth else line.text.index("{")):
            token = match[0]
            if token == ":":
                self._take_key()
            elif token in "[]{},":
                self._take_value()
                self._depth += (token in "[{") - (token in "]}")
                if token == "[" and self._place == "piles" and self._depth == 3:
                    self._places["piles"].append(Row(line.number, [], []))
                if self._depth == 0:
                    self._closed = True
                    return line.text[match.end() :]
            elif token.strip():
                self._text.append(Line(line.number, token))
        return ""

    def _take_key(self) -> None:
        if self._depth == 1:
            key = "".join(part.text for part in self._text)
            self._place = _PLACES.get(re.sub("[^a-z]", "", key.lower()))
        self._text = []

    def _take_value(self) -> None:
        parts, self._text = self._text, []
        if self._place is None or not parts:
            return
        line = parts[0].number
        cards = cards_of(words_of("".join(part.text for part in parts)), line)
        rows = self._places[self._place]
        if self._place == "piles" and self._depth == 3 and rows and rows[-1].card_lines is not None:
            rows[-1].cards.extend(cards)
            rows[-1].card_lines.extend([line] * len(cards))
        elif cards:
            rows.append(Row(line, cards))

    def deal(self) -> Cards:
        if not self._closed:
            raise fault(self.line, "the JSON that begins here has a bracket left open")
        piles, waste, stock = (self._places[place] for place in ("piles", "waste", "stock"))
        if not piles:
            raise fault(self.line, 'this JSON has no "tableau piles"')
        counts = [len(shape_of(game).piles) for game in (self.rules, *other_games(self.rules))]
        if len(piles) not in counts:
            raise fault(self.line, f"{self.rules.title} has {counts[0]} piles, not {len(piles)}")
        first_drawn_first = [Row(row.line, row.cards[::-1]) for row in reversed(stock)]
        return laid_out(self.rules, self.line, piles, waste, first_drawn_first)
