"""A deal written as cards: a line of a deal list, or PySolFC's board text."""

import re
from itertools import accumulate

from engine import DECK, Cards, Rules
from solver._readers.draft import Draft
from solver._readers.layout import Row, laid_out, other_games, shape_of, whole_deal, wrong_game
from solver._readers.source import Line, fault
from solver._readers.words import cards_of, is_card, words_of

_HEADING = re.compile(r"(?i)\W*(talon|stock|deck|foundations?|waste|freecells)\s*:")
_STOCK_HEADINGS = ("talon", "stock", "deck")
_EMPTY_FOUNDATION = re.compile(r"(?i)\b[CDHS]-0\b")
_CUT_CARD = re.compile(r"(?i)(?<=[\s,;<\"'])(?:10?|[2-9ATJQK])$")
_SURELY_CARDS = 8
_FOLDING_SLACK = 6  # Lines folded at one width may fall short of it by this many characters.


def begins_cards(text: str, words: list[str]) -> bool:
    """Whether this is a deal's first line. A title may hold a word such as "as" or "3D"."""
    flags = list(map(is_card, words))
    if heading := _HEADING.match(text):
        rest = words_of(_EMPTY_FOUNDATION.sub("", text[heading.end() :]))
        return heading[1].lower() != "deck" or any(map(is_card, rest))
    if sum(flags) <= 1:
        return any(flags[-1:]) and (len(words) == 1 or words[0].isdigit())
    return sum(flags) >= min(_SURELY_CARDS, (len(words) - flags.index(True) + 1) // 2 + 1)


class CardsDraft(Draft):
    def __init__(self, rules: Rules, line: int) -> None:
        super().__init__(rules, line)
        self._rows: list[Row] = []
        self._headings: dict[int, str] = {}  # By row.
        self._widths: list[int] = []  # Each row's, as it was written.
        self._count = 0
        self._cut = ""  # Half a card, where the line before was folded at a fixed width.

    @property
    def complete(self) -> bool:
        return self._count >= len(DECK)

    def add(self, line: Line) -> str:
        text, self._cut = self._cut + line.text, ""
        heading = _HEADING.match(text)
        if heading:
            text = _EMPTY_FOUNDATION.sub("", text[heading.end() :])
        if cut := _CUT_CARD.search(text, max(0, len(text) - 2)):
            text, self._cut = text[: cut.start()], cut[0]
        words = words_of(text)
        first_card = next((at for at, word in enumerate(words) if is_card(word)), 0)
        if self._rows and len(words) - first_card >= len(DECK) - 1 and self._count > 1:
            self.deal()  # The next deal has begun, so this one is short.
        if heading:
            self._add_heading(heading[1].lower(), line, len(words))
        elif not self._rows:
            self.label, words = " ".join(words[:first_card]), words[first_card:]
        if words or heading:
            self._rows.append(Row(line.number, cards_of(words, line.number)))
            self._widths.append(len(line.text))
            self._count += len(words)
        if self.complete and self._cut:
            cards_of([self._cut], line.number)
        return ""

    def _add_heading(self, name: str, line: Line, cards: int) -> None:
        if name == "freecells":
            raise fault(line.number, f"this is a FreeCell layout, not a {self.rules.title} one")
        if name in self._headings.values():
            self.deal()  # The next deal has begun.
        if cards < len(DECK) or name != "deck":  # Or else it is only the label of a whole deal.
            self._headings[len(self._rows)] = name

    def deal(self) -> Cards:
        if self._headings:
            return self._board()
        deal = whole_deal(self._rows)
        if len(self._rows) in (1, len(DECK)):
            return deal  # Its lines say nothing of a layout.
        for game in (self.rules, *other_games(self.rules)):
            shape = shape_of(game)
            head, piles = self._rows[: -len(shape.piles)], self._rows[-len(shape.piles) :]
            if tuple(len(row.cards) for row in piles) == shape.piles:
                # The piles come last, so this is a board whose headings are lost or reworded.
                stock_rows = len(head) - shape.waste
                return laid_out(self.rules, self.line, piles, head[stock_rows:], head[:stock_rows])
        for game in other_games(self.rules):
            if shape_of(game).fits(self._rows) and not shape_of(self.rules).fits(self._rows):
                raise wrong_game(self.line, game, self.rules)
        if self._seems_to_lead_with_stock():
            raise fault(
                self.line,
                "the stock seems to come first: write Talon: before it and each pile on a line "
                "of its own, or write the piles first",
            )
        return deal

    def _seems_to_lead_with_stock(self) -> bool:
        """Whether the lines end as a board's do, and not as those of a folded list."""
        if all(width >= max(self._widths) - _FOLDING_SLACK for width in self._widths[:-1]):
            return False
        sizes = [len(row.cards) for row in self._rows]
        ends, shape = set(accumulate(sizes[:-1])), shape_of(self.rules)
        as_board = ends.intersection(accumulate((shape.stock, shape.waste, *shape.piles)))
        as_list = ends.intersection(accumulate(shape.sizes))
        return len(as_board) > len(as_list) and 2 * len(as_board) >= len(ends)

    def _board(self) -> Cards:
        piles: list[Row] = []
        waste: list[Row] = []
        stock: list[Row] = []
        folded = 0  # How many more cards of the stock may follow on lines of their own.
        for index, row in enumerate(self._rows):
            heading = self._headings.get(index)
            if heading in _STOCK_HEADINGS:
                stock.append(row)
                folded = self._stock_size() - len(row.cards)
            elif heading:
                waste.append(row)
                folded = 0
            elif len(row.cards) <= folded and self._rows_to_spare(index, len(piles)):
                stock.append(row)
                folded -= len(row.cards)
            else:
                piles.append(row)
                folded = 0
        return laid_out(self.rules, self.line, piles, waste, stock)

    def _stock_size(self) -> int:
        """That of the game which this board looks like, so that a wrong one can be named."""
        started = sum(
            len(self._rows[index].cards)
            for index, heading in self._headings.items()
            if heading not in _STOCK_HEADINGS
        )
        shapes = [shape_of(game) for game in (self.rules, *other_games(self.rules))]
        return next((shape for shape in shapes if shape.waste == started), shapes[0]).stock

    def _rows_to_spare(self, index: int, piles_so_far: int) -> bool:
        """Whether the piles can do without this row. If not, the stock is short, not folded."""
        left = sum(later not in self._headings for later in range(index, len(self._rows)))
        return piles_so_far + left > len(shape_of(self.rules).piles)
