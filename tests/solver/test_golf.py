import csv
import random
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

import pytest

import solver
from engine import DECK, DRAW, GolfPosition, GolfRules, shuffled
from solver import Verdict

each_rule_set = pytest.mark.parametrize("rules", GolfRules.variants(), ids=lambda rules: rules.key)


def reference_rows(rules):
    lines = (Path(__file__).parent / "data" / "golf.csv").read_text().splitlines()
    rows = csv.DictReader(line for line in lines if not line.startswith("#"))
    return [row for row in rows if row["rules"] == rules.label]


def small_position(rules, chance):
    """Few ranks make long chains and tight counts, where pruning is likeliest to go wrong."""
    faces = ("A23456789TJQK" * 2)[chance.randrange(13) :][: chance.choice((4, 5, 7, 13))]
    cards = [card for card in DECK if card[0] in faces]
    chance.shuffle(cards)
    piles = [[] for _ in range(7)]
    for _ in range(chance.randint(1, 10)):
        chance.choice([pile for pile in piles if len(pile) < 5]).append(cards.pop())
    stock = tuple(cards[1 : 1 + chance.randint(0, 7)])
    return GolfPosition(rules, tuple(map(tuple, piles)), stock, (cards[0],))


def by_brute_force(start):
    """The fewest moves to a win (or None) and the plain player's chance, from the engine alone."""

    @cache
    def explore(piles, stock, top):
        position = GolfPosition(start.rules, piles, stock, (top,))
        if position.won:
            return 0, 1.0
        after = {move: position.play(move) for move in position.legal_moves()}
        ends = {move: explore(p.piles, p.stock, p.waste[-1]) for move, p in after.items()}
        lengths = [length + 1 for length, _ in ends.values() if length is not None]
        chances = [ends[move][1] for move in ends if move != DRAW or len(ends) == 1]
        return min(lengths, default=None), sum(chances) / max(1, len(chances))

    return explore(start.piles, start.stock, start.waste[-1])


@each_rule_set
def test_verdict_par_and_plain_rate_equal_the_reference(rules):
    rows = reference_rows(rules)
    assert len(rows) == 100
    for row in rows:
        deal = solver.numbered_deal(rules, int(row["deal"]))
        grade = solver.grade(rules, deal)
        verdict = Verdict.WINNABLE if row["par"] else Verdict.UNWINNABLE
        assert str(grade.par or "") == row["par"], row
        assert grade.solution.shortest == bool(row["par"])
        assert grade.plain_win_rate == pytest.approx(float(row["plain_win_rate"]), abs=1e-9)
        assert solver.verdict(rules.start(deal)) is verdict
        assert solver.solve(rules.start(deal)).verdict is verdict


@each_rule_set
def test_small_positions_agree_with_a_search_that_prunes_nothing(rules):
    chance = random.Random(1)
    verdicts = set()
    for _ in range(300):
        position = small_position(rules, chance)
        length, rate = by_brute_force(position)
        found = solver.shortest(position)
        verdicts.add(found.verdict)
        assert found.verdict is (Verdict.UNWINNABLE if length is None else Verdict.WINNABLE)
        assert len(found.line) == (length or 0), position
        assert solver.plain_win_rate(position) == pytest.approx(rate)
    assert verdicts == {Verdict.WINNABLE, Verdict.UNWINNABLE}


@each_rule_set
def test_each_hint_followed_is_one_move_nearer_the_win(rules):
    position = rules.start(solver.numbered_deal(rules, 2))
    for moves_left in range(len(solver.hint(position).line), 0, -1):
        hint = solver.hint(position)
        assert len(hint.line) == moves_left
        position = position.play(hint.line[0])
    assert position.won
    assert solver.hint(position).verdict is Verdict.WINNABLE
    assert solver.plain_win_rate(position) == 1


@pytest.mark.parametrize("number", [3, 2], ids=["unwinnable", "winnable"])
def test_a_budget_that_runs_out_gives_unknown_and_harms_no_later_search(number):
    start = GolfRules().start(solver.numbered_deal(GolfRules(), number))
    whole = solver.shortest(start)
    assert solver.shortest(start, nodes=5).verdict is Verdict.UNKNOWN
    assert solver.shortest(start) == whole


def test_threads_get_the_same_answers_as_one_alone():
    chance = random.Random(2)
    starts = [GolfRules(wrap=True).start(shuffled(chance)) for _ in range(40)]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(solver.shortest, starts))
    assert together == [solver.shortest(start) for start in starts]
