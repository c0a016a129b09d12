"""A layout written as it lies on the table: each line runs across the piles."""

from collections.abc import Sequence
from itertools import pairwise

from engine import Card, Cards, Rules
from solver._readers.captions import Place
from solver._readers.layout import Row, Written, laid_out, shape_of, whole_deal
from solver._readers.source import fault

_MOST_BESIDE_A_ROW = 5
_TOO_MANY = (
    "these look like a layout's rows, but with too many cards: write the stock below them, on "
    "lines of its own, or the whole deal on one line"
)


def find_rows(rules: Rules, lines: Sequence[Written], spare: int = 0) -> slice | None:
    """The first lines that have a layout's rows of cards, and at most ``spare`` more in each."""
    sizes = shape_of(rules).rows
    for start in range(len(lines) - len(sizes) + 1):
        pairs = zip(lines[start:], sizes, strict=False)
        if all(size <= len(line.row.cards) <= size + spare for line, size in pairs):
            return slice(start, start + len(sizes))
    return None


def check_nothing_lies_beside_rows(rules: Rules, lines: Sequence[Written]) -> None:
    if found := find_rows(rules, lines, _MOST_BESIDE_A_ROW):
        raise fault(lines[found.start].row.line, _TOO_MANY)


def deal_in_rows(rules: Rules, lines: Sequence[Written], found: slice, marked: set[Card]) -> Cards:
    rows, rest = lines[found], [*lines[: found.start], *lines[found.stop :]]
    first = rows[0].row.line
    whole_deal([line.row for line in lines])
    piles = shape_of(rules).across([card for line in rows for card in line.row.cards])
    is_stepped = len(rows[0].row.cards) > len(rows[-1].row.cards)
    # Forms trim their first line, so its indentation proves nothing.
    is_indented = all(above.offset < below.offset for above, below in pairwise(rows[1:]))
    is_marked = all(marked.intersection(pile) == set(pile[:-1]) for pile in piles)
    if is_stepped and not is_indented and not is_marked:
        raise fault(
            first,
            "it is not clear which pile each of these cards is in: indent the rows so that each "
            "card stands in its pile, or write each pile on a line, from the shortest",
        )
    waste = _waste(rest, first) if shape_of(rules).waste else []
    drawn = [line.row for line in rest if line.row not in waste]
    if drawn and drawn[0].line < first < drawn[-1].line:
        raise fault(drawn[0].line, _TOO_MANY)
    stock = [card for row in drawn for card in row.cards]
    if any(line.place is Place.STOCK_FROM_BELOW for line in rest):
        stock.reverse()
    return laid_out(rules, first, [Row(first, pile) for pile in piles], waste, [Row(first, stock)])


def _waste(rest: Sequence[Written], first: int) -> list[Row]:
    if named := [line.row for line in rest if line.place is Place.WASTE]:
        return named
    alone = [len(line.row.cards) == 1 for line in rest]
    if alone[:2] == [True, False] and not rest[0].place:
        return [rest[0].row]
    if alone == [False, True]:
        return [rest[1].row]
    raise fault(
        first,
        "these may be a layout's rows or a folded list: for a layout, write Waste: before the "
        "card that starts the pile, on a line of its own; for a list, write it on one line",
    )
