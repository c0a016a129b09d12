from dataclasses import replace
from functools import cache

import pytest

import solver
from engine import GolfRules, KlondikeRules, parse_deal
from solver import Solution, Verdict
from solver.judging import Prover
from solver.judging import _methods as methods
from solver.judging._story import MOST_BRANCHES, Story
from tests.support.coaching import BLUNDER, CARDS, entries_of, idle_game


def golf_story(commands):
    return Story(GolfRules(), parse_deal(CARDS), entries_of(commands))


def positions_of(rules, seed, moves):
    deal, _, log = idle_game(rules, seed, moves)
    story = Story(rules, deal, log)
    return story.positions_to(story.tips[0])


def exhaustive_search():
    """Every legal move by the engine alone, with nothing pruned."""
    known = {}

    def can_win(position):
        if (key := position.key) not in known:
            following = map(position.play, position.legal_moves())
            known[key] = position.won or any(map(can_win, following))
        return known[key]

    return can_win


@pytest.mark.parametrize("wrap", [False, True])
def test_golfs_losing_move_is_the_one_that_an_exhaustive_search_finds(wrap):
    rules, checked = GolfRules(wrap), 0
    for seed in range(24):
        # The first half follows a win, which keeps the plain Python search small.
        deal, _, _ = idle_game(rules, seed, 0)
        opening = solver.solve(rules.start(deal)).line[:22]
        positions = [rules.start(deal).play_line(opening)]
        while opening and (moves := list(positions[-1].legal_moves())):
            positions.append(positions[-1].play(moves[seed % 2 * (len(moves) // 3)]))
        if not opening or positions[-1].won:
            continue
        can_win, proof = exhaustive_search(), Prover().prove(positions)
        assert proof.losing_move == [can_win(each) for each in positions].index(False)
        assert positions[proof.losing_move - 1].is_won_by(rules.parse_line(proof.rescue))
        checked += 1
    assert checked >= 8


@pytest.mark.parametrize("rules", [KlondikeRules(3), KlondikeRules(3, 3)], ids=lambda r: r.key)
def test_a_klondike_move_is_losing_only_with_a_win_before_it_and_none_after(rules, monkeypatch):
    quick = replace(methods.method_of(rules), proof_nodes=(2_000, 100_000))
    monkeypatch.setitem(methods._METHODS, KlondikeRules, quick)
    named = 0
    for seed in range(10):
        positions = positions_of(rules, seed, 80)
        proof = Prover().prove(positions)
        if number := proof.losing_move:
            assert positions[number - 1].is_won_by(rules.parse_line(proof.rescue))
            assert solver.verdict(positions[number]) is Verdict.UNWINNABLE
            named += 1
    assert named


def test_an_unproven_position_between_a_win_and_a_loss_leaves_no_move_named(monkeypatch):
    story = golf_story([*BLUNDER, "d"])
    positions, solve = story.positions_to(story.tips[0]), cache(solver.solve)
    hard = positions[len(BLUNDER)]
    monkeypatch.setattr(
        solver, "solve", lambda at, nodes: Solution(Verdict.UNKNOWN) if at == hard else solve(at)
    )
    proof = Prover().prove(positions)
    assert proof.losing_move is None
    around = [proof.verdict(len(BLUNDER) + step) for step in (-1, 0, 1)]
    assert around == [Verdict.WINNABLE, Verdict.UNKNOWN, Verdict.UNWINNABLE]


def test_with_no_budget_left_every_position_is_unknown():
    proof = Prover(nodes=0).prove(positions_of(KlondikeRules(), 1, 10))
    assert {proof.verdict(moves) for moves in range(11)} == {Verdict.UNKNOWN}


def test_a_story_has_the_last_line_and_then_each_undone_branch():
    story = golf_story(["d", "d", "undo", "8D", "7S", "d", "restart", "d", "8D", "d", "resign"])
    lines = [" ".join(map(str, story.moves_to(tip))) for tip in story.tips]
    assert lines == ["d 8D d", "d d", "d 8D 7S d"]


def test_a_move_that_was_undone_and_made_again_is_no_branch():
    assert len(golf_story(["d", "8D", "undo", "8D", "7S"]).tips) == 1


def test_a_card_shown_on_an_undone_line_stays_seen():
    first, again = golf_story(["d", "undo", "d"]).strokes
    assert first.unseen - again.unseen == {"9S"}


def test_a_game_of_endless_tries_keeps_the_latest_branches():
    tries = [
        [*opening, *["d"] * draws, "restart"]
        for opening in (["d"], ["d", "8D"], ["d", "8D", "7S"])
        for draws in range(14, 1, -1)
    ]
    story = golf_story([command for commands in tries for command in commands])
    assert len(story.tips) == 1 + MOST_BRANCHES
    assert story.tips[-1] == len(story.strokes) - 1
