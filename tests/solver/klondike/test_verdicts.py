import csv
import random
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

import pytest

from engine import KlondikeRules, parse_deal, shuffled
from solver import Verdict, numbered_deal
from solver import _klondike as klondike
from solver._klondike import deciding
from solver._klondike.depth_first import Search
from solver._klondike.layout import lay_out
from tests.solver.klondike.small import takes_back

# Built by a user of ShootMe's Klondike-Solver, with the suits changed. It is won only by sending
# a card home and bringing it straight back.
TRICKY = parse_deal(
    "AH 6H 2H AS 5H 2C AC AD 4C 3H KC 5C 3C 3D 2D KS 4S 3S 2S 4H 6D KH KD 6S 5S 5D 6C 4D "
    "QH QS QC QD JH JS JC JD TH TS TC TD 9H 9S 9C 9D 8H 8S 8C 8D 7H 7S 7C 7D"
)


@cache
def references(draw):
    lines = Path(__file__).with_name("verdicts.csv").read_text().splitlines()
    rules, column = KlondikeRules(draw), {1: "draw_one", 3: "draw_three"}[draw]
    rows = csv.DictReader(line for line in lines if not line.startswith("#"))
    return [
        (rules.start(numbered_deal(rules, int(row["deal"]))), Verdict(row[column])) for row in rows
    ]


@pytest.mark.parametrize("draw", [1, 3])
def test_verdicts_agree_with_independent_solvers(draw):
    for start, expected in references(draw):
        solution = klondike.solve(start)
        assert solution.verdict is expected
        assert start.is_won_by(solution.line) == (expected is Verdict.WINNABLE)


@pytest.mark.parametrize("draw", [1, 3])
def test_a_deal_that_needs_a_take_back_is_won(draw):
    start = KlondikeRules(draw).start(TRICKY)
    for question in (klondike.solve, klondike.shortest, klondike.hint):
        line = question(start).line
        assert start.is_won_by(line)
        assert takes_back(start, line)


def test_without_take_backs_a_deal_that_needs_one_is_unknown_and_a_lost_one_is_lost():
    solution = klondike.solve(KlondikeRules().start(TRICKY), take_backs=False)
    assert (solution.verdict, solution.line) == (Verdict.UNKNOWN, ())
    lost = next(start for start, verdict in references(1) if verdict is Verdict.UNWINNABLE)
    assert klondike.solve(lost, take_backs=False).verdict is Verdict.UNWINNABLE


@pytest.mark.parametrize("rules", KlondikeRules.variants(), ids=lambda rules: rules.key)
def test_without_take_backs_no_line_takes_a_card_back(rules):
    chance = random.Random(rules.key)
    starts = [rules.start(shuffled(chance)) for _ in range(40)]
    lines = {start: klondike.solve(start, 20_000, take_backs=False).line for start in starts}
    assert sum(start.is_won_by(line) for start, line in lines.items()) > 15
    assert not any(takes_back(start, line) for start, line in lines.items())


@pytest.mark.parametrize("nodes", [0, 1, 100, 3000])
def test_a_small_budget_is_kept_and_gives_unknown_or_the_truth(nodes):
    unknown = 0
    for start, expected in references(3):
        solution = klondike.solve(start, nodes)
        assert solution.nodes <= nodes
        assert solution.verdict in (expected, Verdict.UNKNOWN)
        assert klondike.verdict(start, nodes) is solution.verdict
        unknown += solution.verdict is Verdict.UNKNOWN
    assert unknown


def test_full_tables_give_unknown_and_never_a_wrong_verdict(monkeypatch):
    monkeypatch.setattr(deciding, "MOST_STATES", 700)
    monkeypatch.setattr(deciding, "MOST_EASIER_STATES", 50)
    answers = [(klondike.verdict(start), expected) for start, expected in references(3)]
    assert all(verdict in (expected, Verdict.UNKNOWN) for verdict, expected in answers)
    assert {verdict for verdict, _ in answers} == set(Verdict)


def test_pausing_does_not_change_a_search():
    for start, _ in references(3)[:30]:
        whole, paused = (Search(lay_out(start), 3000) for _ in range(2))
        whole.run(3000)
        while paused.can_go_on:
            paused.run(7)
        assert (paused.verdict, paused.nodes) == (whole.verdict, whole.nodes)
        assert paused.moves() == whole.moves()


def test_answers_are_the_same_in_any_order_and_from_many_threads():
    chance = random.Random(1)
    starts = [rules.start(shuffled(chance)) for rules in KlondikeRules.variants() * 6]

    def ask(start):
        return klondike.solve(start, 20_000), klondike.hint(start)

    alone = [ask(start) for start in starts]
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(ask, reversed(starts))) == alone[::-1]


def test_a_won_game_is_winnable_in_no_moves():
    start = KlondikeRules().start(TRICKY)
    won = start.play_line(klondike.solve(start).line)
    assert klondike.verdict(won) is Verdict.WINNABLE
    for question in (klondike.solve, klondike.shortest, klondike.hint):
        assert (question(won).verdict, question(won).line) == (Verdict.WINNABLE, ())
