"""A deal written pile by pile: a deal list, or a board with a line for each pile."""

from collections.abc import Sequence
from itertools import accumulate, chain, pairwise

from engine import Card, Cards, Rules
from solver._readers.captions import Place
from solver._readers.layout import (
    Row,
    Written,
    is_folded,
    laid_out,
    other_games,
    shape_of,
    whole_deal,
    wrong_game,
)
from solver._readers.source import fault


def deal_without_headings(rules: Rules, lines: Sequence[Written]) -> Cards:
    rows = [line.row for line in lines]
    deal, first = whole_deal(rows), rows[0].line
    for game in (rules, *other_games(rules)):
        shape = shape_of(game)
        head, piles = rows[: -len(shape.piles)], rows[-len(shape.piles) :]
        if tuple(len(row.cards) for row in piles) == shape.piles:
            # The piles come last, so this is a board whose headings are lost or reworded.
            if shape.waste and len(head[0].cards) == shape.waste < len(head[-1].cards):
                head = [*head[1:], head[0]]
            stock_rows = len(head) - shape.waste
            return laid_out(rules, first, piles, head[stock_rows:], head[:stock_rows])
    if len(rows) == len(deal):
        return deal  # A card to a line fits every game.
    for game in other_games(rules):
        if shape_of(game).fits(rows) and not shape_of(rules).fits(rows):
            raise wrong_game(first, game, rules)
    shape = shape_of(rules)
    if shape.waste and tuple(len(row.cards) for row in rows) == (*shape.piles, shape.stock, 1):
        return laid_out(rules, first, rows[:-2], rows[-1:], rows[-2:-1])
    if _seems_to_lead_with_stock(rules, lines):
        raise fault(
            first,
            "the stock seems to come first: write Talon: before it and each pile on a line "
            "of its own, or write the piles first",
        )
    return deal


def _seems_to_lead_with_stock(rules: Rules, lines: Sequence[Written]) -> bool:
    """Whether the lines end as a board's do, and not as those of a folded list."""
    if is_folded(lines):
        return False
    ends, shape = set(accumulate(len(line.row.cards) for line in lines[:-1])), shape_of(rules)
    as_board = ends.intersection(accumulate((shape.stock, shape.waste, *shape.piles)))
    as_list = ends.intersection(accumulate(shape.sizes))
    return len(as_board) > len(as_list) and 2 * len(as_board) >= len(ends)


def deal_with_headings(rules: Rules, lines: Sequence[Written]) -> Cards:
    piles: list[Row] = []
    waste: list[Row] = []
    stock: list[Row] = []
    folded = 0  # How many more cards of the stock may follow on lines of their own.
    for index, (row, place, *_) in enumerate(lines):
        # If the piles cannot do without this line, the stock is short, not folded.
        left = sum(not later.place for later in lines[index:])
        is_spare = len(piles) + left > len(shape_of(rules).piles)
        if place is Place.STOCK:
            stock.append(row)
            folded = _stock_size(rules, lines) - len(row.cards)
        elif not place and len(row.cards) <= folded and is_spare:
            stock.append(row)
            folded -= len(row.cards)
        else:
            (piles if place in (None, Place.PILES) else waste).append(row)
            folded = 0
    return laid_out(rules, lines[0].row.line, piles, waste, stock)


def _stock_size(rules: Rules, lines: Sequence[Written]) -> int:
    """That of the game which this board looks like, so that a wrong one can be named."""
    started = sum(len(line.row.cards) for line in lines if line.place is Place.WASTE)
    shapes = [shape_of(game) for game in (rules, *other_games(rules))]
    return next((shape for shape in shapes if shape.waste == started), shapes[0]).stock


def as_marked(rules: Rules, deal: Cards, lines: Sequence[Written], marked: set[Card]) -> Cards:
    """Marks on the face-down cards show which way the piles were written."""
    shape, start = shape_of(rules), rules.start(deal)
    table = list(chain.from_iterable(start.piles))
    hidden, marked = set(start.face_down()).intersection(table), marked.intersection(table)
    if not hidden:
        return deal
    if len(marked) != len(hidden):
        _check_not_upside_down(shape.piles, lines)
        return deal
    for piles in (start.piles, [pile[::-1] for pile in start.piles], shape.across(table)):
        if not marked.intersection(pile[-1] for pile in piles):
            return (*chain.from_iterable(piles), *deal[len(table) :])
    raise fault(lines[0].row.line, f"{rules.title} does not deal these cards face down")


def _check_not_upside_down(sizes: tuple[int, ...], lines: Sequence[Written]) -> None:
    for start in range(len(lines)):
        piles = lines[start : start + len(sizes)]
        is_piles = tuple(len(line.row.cards) for line in piles) == sizes
        if is_piles and all(above.offset > below.offset for above, below in pairwise(piles[1:])):
            raise fault(
                piles[0].row.line,
                "these may be piles or a layout's rows: begin each pile at the left of its line, "
                "or write the longest row first",
            )
