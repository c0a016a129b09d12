"""No rule may prune the last win. A claimed win is replayed; a claimed loss is searched in full."""

import random
from contextlib import suppress

import pytest

from engine import KlondikeRules, shuffled
from solver import Verdict
from solver import _klondike as klondike
from solver._klondike.depth_first import Search
from solver._klondike.layout import lay_out
from solver._klondike.lines import spell_out
from tests.solver.klondike.small import TooBigError, can_be_won, small_position

each_rule_set = pytest.mark.parametrize("rules", KlondikeRules.variants(), ids=lambda r: r.key)


def searched(layout):
    search = Search(layout, 1_000_000)
    search.run(1_000_000)
    assert search.verdict is not Verdict.UNKNOWN
    return search


@each_rule_set
@pytest.mark.parametrize("take_backs", [True, False])
def test_small_positions_called_lost_have_no_win_among_all_legal_lines(rules, take_backs):
    chance, confirmed = random.Random(f"{rules.key} {take_backs}"), 0
    for _ in range(1000 if take_backs else 300):
        position = small_position(rules, chance, chance.randint(10, 22))
        ordered = 0 if rules == KlondikeRules() else len(position.waste + position.stock)
        search = searched(lay_out(position, take_backs=take_backs, ordered=ordered))
        if search.verdict is Verdict.UNWINNABLE:
            with suppress(TooBigError):
                assert not can_be_won(position, take_backs=take_backs), position
                confirmed += 1
    assert confirmed >= 12


@each_rule_set
def test_a_position_that_was_won_is_won_in_every_easier_game(rules):
    chance, won = random.Random(rules.key), 0
    for _ in range(300):
        position = small_position(rules, chance, chance.randint(16, 36))
        search = searched(lay_out(position))
        if search.verdict is Verdict.WINNABLE:
            won += 1
            assert position.is_won_by(spell_out(position, search.moves()))
            for ordered in range(0, len(position.waste + position.stock), 2):
                easier = lay_out(position, ordered=ordered)
                assert searched(easier).verdict is Verdict.WINNABLE, position
    assert won >= 100


@each_rule_set
def test_in_whole_games_no_move_leads_from_a_lost_position_to_a_winnable_one(rules):
    chance, turning_points = random.Random(rules.key), 0
    for _ in range(20):
        position, verdicts = rules.start(shuffled(chance)), []
        for _ in range(100):
            verdicts.append(klondike.verdict(position, 1000))
            if verdicts[-1] is Verdict.UNKNOWN or not (moves := [*position.legal_moves()]):
                break
            position = position.play(chance.choice(moves))
        if Verdict.UNWINNABLE in verdicts:
            assert Verdict.WINNABLE not in verdicts[verdicts.index(Verdict.UNWINNABLE) :]
            turning_points += verdicts[0] is Verdict.WINNABLE
    assert turning_points
