"""What counts as a sign that a run knew too much, and what does not."""

import random

import pytest

import solver
from engine import DRAW, GolfRules, KlondikeRules, Run, parse_deal
from solver import Level
from solver.judging import Sign, Story, Trials, case_against, pro_try, weigh_run
from tests.support.coaching import CARDS, WIN, entries_of
from tests.support.games import open_klondike

GOLF, DEAL = GolfRules(), parse_deal(CARDS)
PAR = GOLF.parse_line(WIN)


def copying(commands, line=PAR, rules=GOLF, deal=DEAL):
    story = Story(rules, deal, entries_of(commands))
    found = weigh_run(story, len(story.strokes), {Sign.PAR_LINE: line})
    return found.get(Sign.PAR_LINE, Trials())


def test_a_copy_weighs_against_the_player_with_or_without_wasted_moves():
    exact, padded = copying(PAR), copying([*PAR[:2], "undo", *PAR[1:]])
    assert exact.passed == exact.count > exact.allowed
    assert exact.weight > 0
    assert padded == exact


def test_the_same_moves_are_no_evidence_once_the_deck_has_been_looked_through():
    assert copying([*[DRAW] * 16, "restart", *PAR]) == Trials()


def test_the_moves_of_plain_good_play_are_no_evidence():
    position, line = GOLF.start(DEAL), []
    while move := solver.useful_move(position, frozenset(position.face_down())):
        position = position.play(move)
        line.append(move)
    assert copying(line, tuple(line)).weight <= 0


def test_honest_play_weighs_for_the_player():
    assert copying(pro_try(GOLF, DEAL, seed=7).line).weight < 0


@pytest.mark.thorough
def test_a_klondike_copy_is_known_although_safe_cards_went_home_early():
    rules = KlondikeRules()
    deal, grade = solver.find_deal(rules, Level.MEDIUM, random.Random(1))
    line, run = grade.solution.line, Run(rules, deal)
    for move in line:
        if move in run.position.legal_moves():
            run.play(move)
        while safe := next(filter(run.position.is_safe, run.position.legal_moves()), None):
            run.play(safe)
    played = run.line
    assert played != line
    assert copying(played, line, rules, deal).weight > 5


@pytest.mark.parametrize(("over_par", "flagged"), [(0, True), (6, True), (7, False)])
def test_saving_what_only_hidden_cards_save_is_a_case_after_several_dailies(over_par, flagged):
    rules, deal, par = open_klondike()
    lines = {Sign.PAR_LINE: par, Sign.PRO_LINE: (DRAW,) * 25 + par}  # Once round the stock.
    found = weigh_run(Story(rules, deal, entries_of(par)), len(par) + over_par, lines)
    run = {Sign.FORESIGHT: found[Sign.FORESIGHT]}
    assert case_against([run] * 3) is None
    assert bool(case_against([run] * 6)) == flagged


def test_a_long_honest_past_does_not_hide_a_recent_cheat():
    honest, cheating = {Sign.PAR_LINE: Trials(5, 0, 1, -9)}, {Sign.PAR_LINE: Trials(5, 5, 1, 7)}
    case = case_against([cheating] * 2 + [honest] * 50)
    assert (case.dailies, case.trials.passed) == (2, 10)
