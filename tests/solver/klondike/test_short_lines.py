import random
from contextlib import suppress

import pytest

from engine import KlondikeRules, shuffled
from solver import Solution, Verdict, numbered_deal
from solver import _klondike as klondike
from solver._klondike.beam import Beam
from solver._klondike.lines import spell_out
from solver._klondike.shortening import shorten
from tests.solver.klondike.small import TooBigError, can_be_won, small_position, takes_back

each_rule_set = pytest.mark.parametrize("rules", KlondikeRules.variants(), ids=lambda r: r.key)


@each_rule_set
def test_no_legal_line_beats_one_called_shortest(rules):
    chance, confirmed = random.Random(rules.key), 0
    for _ in range(25):
        position = small_position(rules, chance, chance.randint(6, 10))
        solution = klondike.shortest(position)
        if solution.shortest:
            assert position.is_won_by(solution.line)
            with suppress(TooBigError):
                assert not can_be_won(position, under=len(solution.line), most=600), position
                confirmed += 1
    assert confirmed >= 8


@each_rule_set
def test_the_beam_counts_moves_as_the_engine_does(rules):
    chance, won = random.Random(rules.key), 0
    for _ in range(150):
        position = small_position(rules, chance, chance.randint(10, 18))
        beam = Beam(position, take_backs=chance.random() < 0.5)
        sweep = beam.sweep(100, bound=30)
        if sweep.moves and sweep.exhaustive:
            won += 1
            line = spell_out(position, sweep.moves)
            assert position.is_won_by(line)
            assert beam.sweep(100, len(line) + 1).moves
            assert not beam.sweep(100, len(line)).moves
    assert won >= 20


def test_a_line_without_take_backs_is_preferred_but_not_called_shortest_when_it_is_not():
    chance, longer = random.Random(1), 0
    for _ in range(200):
        position = small_position(KlondikeRules(), chance, 14)
        if klondike.solve(position, take_backs=False).line:
            solution = klondike.shortest(position)
            assert not takes_back(position, solution.line)
            if Beam(position, take_backs=True).sweep(100, len(solution.line)).moves:
                longer += 1
                assert not solution.shortest
    assert longer


@each_rule_set
def test_following_fresh_hints_move_by_move_wins(rules):
    position, moves = rules.start(numbered_deal(rules, 2)), 0
    while not position.won:
        line = klondike.hint(position).line[:10]
        position, moves = position.play_line(line), moves + len(line)
        assert line
        assert moves < 140


def test_par_matches_lines_that_another_solver_called_minimal():
    # By ShootMe's Klondike-Solver, for PySolFC's deals in draw one.
    rules, minimal = KlondikeRules(), {2: 110, 6: 114, 7: 122, 10: 125, 11: 108}
    starts = [rules.start(numbered_deal(rules, number)) for number in minimal]
    lines = [klondike.shortest(start).line for start in starts]
    assert all(start.is_won_by(line) for start, line in zip(starts, lines, strict=True))
    assert sum(map(len, lines)) <= sum(minimal.values()) + 1


def test_where_the_beam_finds_nothing_the_end_of_the_known_win_is_shortened():
    chance, mended = random.Random(1), 0
    for _ in range(40):
        start = KlondikeRules(3).start(shuffled(chance))
        first = klondike.solve(start, 500, take_backs=False)
        if first.line and not Beam(start, take_backs=False).sweep(2).moves:
            solution = shorten(start, Solution(Verdict.WINNABLE, first.line), [2], take_backs=False)
            assert start.is_won_by(solution.line)
            mended += len(solution.line) < len(first.line)
    assert mended
