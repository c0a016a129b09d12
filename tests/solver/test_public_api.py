import random
import subprocess
import sys
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import pytest

import solver
from engine import DECK, DRAW, RULE_SETS, GolfRules, KlondikeRules, MalformedError, shuffled
from solver import Level, Solution, Verdict
from solver._grading import find_winnable, level_of
from solver._registry import _SOLITAIRES

CLASSIC, WRAP = GolfRules(), GolfRules(wrap=True)
each_rule_set = pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)


def test_numba_is_not_imported_until_a_search_needs_it():
    script = (
        "import sys, engine, solver; rules = engine.KlondikeRules(); solver.levels(rules);"
        "solver.useful_move(rules.start(solver.numbered_deal(rules, 1)));"
        "print('numba' in sys.modules)"
    )
    root = Path(solver.__file__).parents[1]
    assert subprocess.check_output([sys.executable, "-c", script], cwd=root, text=True) == "False\n"


@pytest.mark.parametrize("question", ["solve", "shortest", "hint"])
def test_a_line_that_does_not_win_is_never_returned(monkeypatch, question):
    wrong = Solution(Verdict.WINNABLE, (DRAW,))
    monkeypatch.setattr(f"solver._golf.{question}", lambda *_, **__: wrong)
    with pytest.raises(RuntimeError, match="does not win"):
        getattr(solver, question)(CLASSIC.start(DECK))


def test_easy_golf_wraps_and_the_other_levels_are_classic():
    assert solver.levels(WRAP) == (Level.EASY,)
    assert solver.levels(CLASSIC) == (Level.MEDIUM, Level.HARD, Level.EXPERT)
    assert solver.rules_for_level(CLASSIC, Level.EASY) == WRAP
    assert solver.rules_for_level(WRAP, Level.HARD) == CLASSIC
    with pytest.raises(MalformedError, match="no easy level"):
        solver.find_deal(CLASSIC, Level.EASY)


@pytest.mark.parametrize("rules", KlondikeRules.variants(), ids=lambda rules: rules.key)
def test_every_klondike_rule_set_has_four_bands_that_fall(rules):
    assert {solver.rules_for_level(rules, level) for level in Level} == {rules}
    bands = [solver.level_band(rules, level) for level in Level]
    assert all(harder.high <= easier.low for easier, harder in pairwise(bands))
    assert level_of(rules, 1.0) is Level.EASY


@pytest.mark.parametrize(
    ("rate", "level"),
    [
        (0, "expert"),
        (0.005, None),
        (0.02, "hard"),
        (0.06, "medium"),
        (0.199, "medium"),
        (0.2, None),
    ],
)
def test_a_band_holds_its_low_end_and_not_its_high_one(rate, level):
    assert level_of(CLASSIC, rate) == level


def test_an_unwinnable_deal_has_no_level_and_no_par():
    grade = solver.grade(CLASSIC, solver.numbered_deal(CLASSIC, 1))
    assert (grade.plain_win_rate, grade.level, grade.par) == (0, None, None)


@each_rule_set
def test_a_deal_of_each_level_is_in_its_band_and_winnable(rules):
    for level in solver.levels(rules):
        start = rules.start(find_winnable(rules, level, random.Random(3)))
        assert solver.level_band(rules, level).holds(solver.plain_win_rate(start))
        assert solver.verdict(start) is Verdict.WINNABLE


@pytest.mark.parametrize(
    ("rules", "level"), [(CLASSIC, Level.MEDIUM), (CLASSIC, None), (KlondikeRules(3), Level.MEDIUM)]
)
def test_a_found_deal_comes_with_a_par_line_that_takes_nothing_back(rules, level):
    deal, grade = solver.find_deal(rules, level, random.Random(4))
    assert grade.level is level or level is None
    position = rules.start(deal)
    for move in grade.solution.line:
        before, position = position, position.play(move)
        assert position.cards_left <= before.cards_left
    assert position.won


def test_a_found_numbered_deal_is_the_deal_of_its_number():
    number, deal, grade = solver.find_numbered_deal(CLASSIC, Level.HARD, random.Random(7))
    assert deal == solver.numbered_deal(CLASSIC, number)
    assert grade == solver.grade(CLASSIC, deal)
    assert grade.level is Level.HARD


def test_deals_are_shuffled_afresh_unless_a_source_is_given():
    assert solver.find_deal(WRAP, None)[0] != solver.find_deal(WRAP, None)[0]
    seeded = {solver.find_deal(WRAP, None, random.Random(5))[0] for _ in range(2)}
    assert len(seeded) == 1


@pytest.mark.parametrize("rules", KlondikeRules.variants(), ids=lambda rules: rules.key)
def test_klondikes_plain_player_is_repeatable_and_wins_only_winnable_deals(rules):
    chance = random.Random(6)
    starts = [rules.start(shuffled(chance)) for _ in range(30)]
    rates = [solver.plain_win_rate(start) for start in starts]
    assert rates == [solver.plain_win_rate(start) for start in starts]
    won = [start for start, rate in zip(starts, rates, strict=True) if rate]
    assert 0 < len(won) < len(starts)
    assert {solver.verdict(start) for start in won} == {Verdict.WINNABLE}


def test_klondikes_plain_player_keeps_to_the_passes_left():
    start = KlondikeRules(passes=3).start(DECK)
    spades = tuple(card for card in DECK if card[1] == "S")
    cleared = replace(start, piles=((),) * 7, hidden=(0,) * 7, foundations=(13, 13, 13, 0))
    ace_buried = replace(cleared, stock=(), waste=spades)
    assert solver.plain_win_rate(replace(ace_buried, turns_left=0)) == 0
    assert solver.plain_win_rate(replace(ace_buried, turns_left=None)) == 1


def test_numbered_deals_are_pysolfcs():
    assert solver.numbered_deal(CLASSIC, 1)[:6] == ("JD", "5H", "KH", "AS", "4H", "2D")
    assert solver.numbered_deal(KlondikeRules(), 1)[:4] == ("QH", "7H", "TS", "5D")
    assert sorted(solver.numbered_deal(WRAP, solver.LAST_DEAL_NUMBER)) == sorted(DECK)


def test_a_game_that_pysol_cards_cannot_deal_still_has_numbered_deals(monkeypatch):
    monkeypatch.setitem(_SOLITAIRES, GolfRules, replace(_SOLITAIRES[GolfRules], pysol_game=None))
    first, again, other = (solver.numbered_deal(CLASSIC, number) for number in (5, 5, 6))
    assert first == again != other
    assert sorted(first) == sorted(DECK)


@pytest.mark.parametrize("number", [0, -1, 10**20, True, 1.5])
def test_a_deal_number_out_of_range_is_malformed(number):
    with pytest.raises(MalformedError, match="deal number"):
        solver.numbered_deal(CLASSIC, number)
