"""Cards as they were read, and the checks that make them a deal of one game."""

from collections.abc import Sequence
from functools import cache
from itertools import accumulate, chain, repeat
from operator import itemgetter
from typing import NamedTuple, TypeAlias

from engine import DECK, SOLITAIRES, Card, Cards, MalformedError, Rules
from solver._readers.captions import Place
from solver._readers.source import fault

_MOST_NAMED = 6
_FOLDING_SLACK = 6  # Lines folded at one width may fall short of it by this many characters.


class Row(NamedTuple):
    """Cards that were written together."""

    line: int
    cards: list[Card]
    card_lines: list[int] | None = None  # Where they are not all on its first line.


Rows: TypeAlias = Sequence[Row]


class Written(NamedTuple):
    """A line of cards, and how it was set out."""

    row: Row
    place: Place | None  # As its heading says.
    width: int
    offset: int  # Of its first card.


def is_folded(lines: Sequence[Written]) -> bool:
    """Whether these are one long line, folded at a width or after so many cards."""
    widest = max(line.width for line in lines)
    # A spreadsheet pads its short rows, so a line must be full of cards as well as wide.
    has_one_width = all(
        line.width >= widest - _FOLDING_SLACK and line.offset <= _FOLDING_SLACK
        for line in lines[1:-1]
    ) and (len(lines) == 1 or lines[0].width >= widest - _FOLDING_SLACK)
    sizes = [len(line.row.cards) for line in lines]
    has_one_size = all(size == sizes[0] >= sizes[-1] for size in sizes[:-1])
    return has_one_size or has_one_width


class Shape(NamedTuple):
    """How many cards a game deals to each place, in the order of the deal notation."""

    piles: tuple[int, ...]
    waste: int
    stock: int

    @property
    def sizes(self) -> list[int]:
        return [size for size in (*self.piles, self.waste, self.stock) if size]

    @property
    def rows(self) -> list[int]:
        """How many piles reach each depth."""
        return [sum(size > depth for size in self.piles) for depth in range(max(self.piles))]

    def across(self, cards: Sequence[Card]) -> list[list[Card]]:
        """The piles that result from dealing the cards row by row."""
        dealt = iter(cards)
        piles: list[list[Card]] = [[] for _ in self.piles]
        for depth in range(max(self.piles)):
            for pile, size in zip(piles, self.piles, strict=True):
                if depth < size:
                    pile.append(next(dealt))
        return piles

    def fits(self, rows: Rows) -> bool:
        """Whether a row ends wherever a place does. A place may be folded over several."""
        return set(accumulate(self.sizes)) <= set(accumulate(len(row.cards) for row in rows))


@cache
def shape_of(rules: Rules) -> Shape:
    start = rules.start(DECK)
    return Shape(tuple(map(len, start.piles)), len(start.waste), len(start.stock))


def other_games(rules: Rules) -> list[Rules]:
    return [kind() for kind in SOLITAIRES.values() if not isinstance(rules, kind)]


def wrong_game(line: int, found: Rules, rules: Rules) -> MalformedError:
    return fault(line, f"this is a {found.title} layout, not a {rules.title} one")


def whole_deal(rows: Rows, short_line: int | None = None) -> Cards:
    """The cards in order, if they are each of the 52 once."""
    deal = tuple(card for row in rows for card in row.cards)
    present = set(deal)
    if len(deal) == len(present) == len(DECK):
        return deal
    causes = []
    line = short_line or min(row.line for row in rows)
    if doubled := _first_doubled(rows):
        card, first, line = doubled
        causes.append(f"{card} is doubled" + (f" (also on line {first})" if first != line else ""))
    if missing := [card for card in DECK if card not in present]:
        named = " ".join(missing[:_MOST_NAMED])
        more = f" and {len(missing) - _MOST_NAMED} more" if len(missing) > _MOST_NAMED else ""
        causes.append(f"{named}{more} {'is' if len(missing) == 1 else 'are'} missing")
    raise fault(line, " and ".join(causes))


def _first_doubled(rows: Rows) -> tuple[Card, int, int] | None:
    lines: dict[Card, int] = {}
    written = (zip(row.card_lines or repeat(row.line), row.cards, strict=False) for row in rows)
    for line, card in sorted(chain.from_iterable(written), key=itemgetter(0)):
        if card in lines:
            return card, lines[card], line
        lines[card] = line
    return None


def laid_out(rules: Rules, line: int, piles: Rows, waste: Rows, stock: Rows) -> Cards:
    """The deal in a format that says where each card lies. It begins on ``line``."""
    rows = [Row(line, []), *piles, *waste, *stock]
    for game in (rules, *other_games(rules)):
        shape = shape_of(game)
        if shape.fits(rows) and (_count(waste), _count(stock)) == (shape.waste, shape.stock):
            if game is not rules:
                raise wrong_game(line, game, rules)
            return whole_deal(rows)
    misfit_line, cause = _misfit(rules, line, piles, waste, stock)
    whole_deal(rows, misfit_line)
    raise fault(misfit_line, cause)


def _count(rows: Rows) -> int:
    return sum(len(row.cards) for row in rows)


def _cards(count: int) -> str:
    return "1 card" if count == 1 else f"{count} cards"


def _misfit(rules: Rules, line: int, piles: Rows, waste: Rows, stock: Rows) -> tuple[int, str]:
    shape = shape_of(rules)
    places = [("the stock", stock, shape.stock), ("the waste or foundation", waste, shape.waste)]
    places += (
        (f"pile {index + 1}", piles[index : index + 1], size)
        for index, size in enumerate(shape.piles)
    )
    for name, rows, size in places:
        if _count(rows) != size:
            cause = f"{name} has {_cards(_count(rows))}, but {rules.title} deals it {size}"
            return rows[0].line if rows else line, cause
    return piles[-1].line, f"{rules.title} has {len(shape.piles)} piles, not {len(piles)}"
