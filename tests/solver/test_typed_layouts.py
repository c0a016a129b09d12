"""A layout is read as what it shows, or refused with its cause, and never read as another deal."""

import io
import random
import textwrap
from contextlib import suppress
from itertools import product, zip_longest
from pathlib import Path

import pytest

from engine import GolfRules, KlondikeRules, MalformedError, shuffled
from solver import numbered_deal, read_deal, solve
from solver._command.describe import describe
from solver._readers import read_deals

GOLF, KLONDIKE = GolfRules(), KlondikeRules()
TYPED = Path(__file__).parent / "data" / "typed"
each_game = pytest.mark.parametrize("rules", [GOLF, KLONDIKE], ids=["golf", "klondike"])


def typed(name):
    return (TYPED / name).read_text()


def grid(start, cell=str):
    return [[cell(card) if card else "" for card in row] for row in zip_longest(*start.piles)]


def some_deal(rules):
    deal = shuffled(random.Random(5))
    return deal, rules.start(deal)


@pytest.mark.parametrize(
    "name", ["klondike-rows.txt", "klondike-numbered-piles.txt", "digits-in-a-command.txt"]
)
def test_other_solvers_printouts_are_read_as_the_deal_that_they_show(name):
    [deal] = read_deals(io.StringIO(typed(name)), KLONDIKE)
    assert (deal.label, deal.cards) == ("1", read_deal(typed("klondike-rows.digits"), KLONDIKE))


def test_golf_in_rows_is_read_as_its_columns():
    assert read_deal(typed("golf-rows.txt"), GOLF) == numbered_deal(GOLF, 2)


@pytest.mark.parametrize(
    ("name", "rules", "message"),
    [
        ("too-short.digits", KLONDIKE, "has 156, not 93"),
        ("golf-rows.txt", KLONDIKE, "a Golf layout"),
        ("klondike-rows.txt", GOLF, "a Klondike layout"),
    ],
)
def test_a_typed_fault_is_named(name, rules, message):
    with pytest.raises(MalformedError, match=message):
        read_deal(typed(name), rules)


def test_a_deal_given_only_by_number_is_not_passed_over_in_silence():
    warnings = []
    text = typed("list-with-a-number.txt") + "17\nDeal 18\n"
    assert len(list(read_deals(io.StringIO(text), KLONDIKE, warnings.append))) == 2
    assert [str(warning)[:6] for warning in warnings] == ["Line 3", "Line 5", "Line 6"]
    with pytest.raises(MalformedError, match="another program's"):
        read_deal("Game: 6330", KLONDIKE)


@each_game
def test_what_solve_prints_is_read_back(rules):
    deals = [numbered_deal(rules, number) for number in range(1, 9)]
    starts = map(rules.start, deals)
    text = "\n".join(describe("7", start, solve(start, 20_000), None) for start in starts)
    assert [deal.cards for deal in read_deals(io.StringIO(text), rules)] == deals


SEPARATORS = {
    "spaces": lambda cells: " ".join(cell.ljust(2) for cell in cells),
    "tabs": "\t".join,
    "commas": ",".join,
    "quoted": lambda cells: ";".join(f'"{cell}"' for cell in cells),
    "markdown": lambda cells: f"| {' | '.join(cell.ljust(2) for cell in cells)} |",
    "dots": lambda cells: " ".join(cell or ".." for cell in cells),
}


@each_game
@pytest.mark.parametrize("separator", SEPARATORS)
def test_rows_are_read_with_the_stock_above_or_below(rules, separator):
    deal, start = some_deal(rules)
    names = [f"Pile {number}" for number in range(1, 8)]
    for header, captions, width, above in product([0, 1], [0, 1], [7, 8, 24], [0, 1]):
        stock = [list(start.stock[at : at + width]) for at in range(0, len(start.stock), width)]
        waste = [list(start.waste)] if start.waste else []
        if captions:
            stock, waste = [["Stock"], *stock], [["Waste", *row] for row in waste]
        table = [names] * header + grid(start)
        rows = waste + stock + table if above else table + waste + stock
        text = "\n".join(map(SEPARATORS[separator], rows))
        assert read_deal(text.strip(), rules) == deal, text


@each_game
def test_solvitaires_printout_lists_its_stock_from_below(rules):
    deal, start = some_deal(rules)
    lines = ["--- Tableau Piles -------", *map("\t".join, grid(start))]
    lines += ["--- Stock ---------------" if start.waste else "--- Stock | Waste -------"]
    lines += start.stock[::-1]
    lines += ["--- Hole Card -----------", *start.waste] if start.waste else []
    assert read_deal("\n".join(lines), rules) == deal


def test_marks_on_the_hidden_cards_say_how_the_piles_are_written():
    deal, start = some_deal(KLONDIKE)

    def mark(card):
        return f"<{card}>" if card in start.face_down() else card

    rows = [" ".join(filter(None, row)) for row in grid(start, mark)]
    top_first = [" ".join(map(mark, pile[::-1])) for pile in start.piles]
    for lines, end in product([rows, top_first], " \n"):
        assert read_deal(end.join([*lines, " ".join(start.stock)]), KLONDIKE) == deal


def odd_layouts(start):
    """Each shows the deal, in a way that might be taken for another."""
    rows, piles, stock = grid(start), list(map(list, start.piles)), list(start.stock)
    rest = [list(start.waste), stock]
    yield [row[::-1] for row in rows] + rest if not start.waste else [*piles, *rest[::-1]]
    yield [*rest, *piles]
    yield [list(filter(None, row)) for row in rows] + rest
    yield [*rows, [*stock, *start.waste]]
    yield [*rows, ["Stock, bottom first:", *stock[::-1]], list(start.waste)]
    yield [[f"Pile {at + 1}:", *piles[at]] for at in reversed(range(7))] + rest
    yield [[*(row or [""] * 7), card] for row, card in zip_longest(rows, [*start.waste, *stock])]
    yield [*rows, *(line.split() for line in textwrap.wrap(" ".join([*start.waste, *stock]), 21))]
    if not start.waste:
        yield piles[::-1] + rest
        yield rows[::-1] + rest


@each_game
@pytest.mark.parametrize("separator", SEPARATORS)
def test_no_layout_is_read_as_another_deal(rules, separator):
    deal, start = some_deal(rules)
    for rows in odd_layouts(start):
        text = "\n".join(map(SEPARATORS[separator], rows))
        with suppress(MalformedError):
            assert read_deal(text, rules) == deal, text


def test_rows_that_lost_their_indentation_are_refused_with_the_cure():
    text = "\n".join(line.strip() for line in typed("klondike-rows.txt").splitlines())
    with pytest.raises(MalformedError, match=r"Line 1: .* indent the rows"):
        read_deal(text, KLONDIKE)


def test_pysolfc_changes_its_shuffle_at_deal_32000():
    def twisted(number):
        """The first card dealt is the one that the Mersenne Twister picks first."""
        return [face + suit for suit in "CSHD" for face in "A23456789TJQK"][
            int(random.Random(number).random() * 52)
        ]

    for number in (32_000, 32_001, 999_999):
        assert numbered_deal(GOLF, number)[0] == twisted(number)
    assert numbered_deal(GOLF, 31_999)[0] != twisted(31_999)
