import random
from dataclasses import replace

import numpy as np
import pytest

import solver
from engine import DRAW, RULE_SETS, GolfRules, KlondikeRules, Run, parse_deal, shuffled
from solver import Level, Verdict
from solver._pro import klondike
from solver._registry import _SOLITAIRES
from solver.judging import (
    Effort,
    Sight,
    Try,
    _fair_deals,
    fair_line,
    fair_plan,
    find_fair_deal,
    honest_odds,
    pro_try,
)
from tests.support.coaching import BLUNDER, CARDS, idle_game, with_unseen_shuffled

every_rule_set = pytest.mark.parametrize("rules", RULE_SETS.values(), ids=list(RULE_SETS))


def after(rules, deal, line):
    run = Run(rules, deal)
    for move in line:
        run.play(move)
    return run


def sight_of(run):
    return Sight.of(run.position, run.unseen)


@every_rule_set
def test_changing_cards_the_pro_has_not_seen_changes_no_move_that_it_has_made(rules):
    chance, changed = random.Random(rules.key), 0
    for effort in (*Effort, Effort.PRO):
        deal, seed = shuffled(chance), chance.randrange(1000)
        line = pro_try(rules, deal, seed, effort).line
        made = chance.randrange(min(len(line), 40))
        other = with_unseen_shuffled(deal, after(rules, deal, line[:made]).unseen, seed)
        other_line = pro_try(rules, other, seed, effort).line
        assert other_line[: made + 1] == line[: made + 1]
        changed += other_line != line
    assert changed >= 3


@every_rule_set
def test_a_try_is_the_same_every_time_and_replays_in_the_engine(rules):
    deal = shuffled(random.Random(rules.key))
    game = pro_try(rules, deal, 7)
    assert game == pro_try(rules, deal, 7)
    assert after(rules, deal, game.line).position.won is game.won


@every_rule_set
def test_the_pro_gives_up_only_when_no_useful_move_is_left(rules):
    chance = random.Random(3)
    for _ in range(6):
        deal = shuffled(chance)
        run = after(rules, deal, pro_try(rules, deal, effort=Effort.CARELESS).line)
        assert solver.useful_move(run.position, run.unseen) is None


@pytest.mark.parametrize("effort", Effort)
def test_seeds_vary_the_play(effort):
    rules, deals = KlondikeRules(), [shuffled(random.Random(number)) for number in range(5)]
    assert any(pro_try(rules, deal, 1, effort) != pro_try(rules, deal, 2, effort) for deal in deals)


@every_rule_set
def test_a_plan_is_legal_from_any_position_and_stops_at_the_first_card_it_shows(rules):
    for seed in range(12):
        run = idle_game(rules, seed, 5 + 7 * seed)[1].run
        for _ in range(seed % 4):
            run.undo()
        for effort in (Effort.CARELESS, Effort.STEADY):
            plan = fair_plan(sight_of(run), seed=seed, effort=effort)
            run.position.play_line(plan)
            assert run.unseen <= set(run.position.play_line(plan[:-1]).face_down())


def test_cards_seen_before_an_undo_are_used():
    rules, chance, lost_blind = GolfRules(), random.Random(1), 0
    for _ in range(8):
        deal = shuffled(chance)
        if solver.verdict(rules.start(deal)) is Verdict.WINNABLE:
            run = after(rules, deal, [DRAW] * 16)
            run.restart()
            assert run.position.is_won_by(fair_plan(sight_of(run)))
            lost_blind += not pro_try(rules, deal).won
    assert lost_blind


def test_the_odds_fall_when_a_chain_in_sight_is_passed_over():
    rules = GolfRules()
    run = after(rules, parse_deal(CARDS), map(rules.parse_move, BLUNDER[:-1]))
    chain, passed = honest_odds(sight_of(run), [rules.parse_line("2C"), (DRAW,)])
    assert chain.error == 0
    assert chain.chance - passed.chance > 3 * passed.error


@every_rule_set
def test_the_odds_of_a_draw_do_not_hang_on_the_card_that_stands_in_for_it(rules):
    start = rules.start(shuffled(random.Random(8)))
    unseen = frozenset(start.face_down())
    turned = replace(start, stock=start.stock[::-1])
    one, other = (honest_odds(Sight(each, unseen), [(DRAW,)], 1000)[0] for each in (start, turned))
    assert 0 < one.chance < 1
    assert one.chance == pytest.approx(other.chance, abs=0.08)


def test_with_every_card_seen_the_odds_are_the_verdict():
    rules = GolfRules()
    run = after(rules, parse_deal(CARDS), map(rules.parse_move, BLUNDER[:-1]))
    odds = honest_odds(Sight.of(run.position, frozenset()), [(), (DRAW,)])
    assert [each.chance for each in odds] == [1, 0]


def test_one_loss_makes_a_deal_unfair_and_ends_the_tries(monkeypatch):
    seeds = []

    def lose_the_third(start, unseen, batch, effort):
        for seed in batch:
            seeds.append(seed)
            yield Try(len(seeds) != 3, ())

    monkeypatch.setattr(_fair_deals, "tries", lose_the_third)
    assert fair_line(GolfRules(), parse_deal(CARDS)) is None
    assert len(set(seeds)) == len(seeds) == 3


@pytest.mark.thorough
@pytest.mark.parametrize("rules", [GolfRules(), KlondikeRules()], ids=lambda rules: rules.key)
def test_a_fair_deal_comes_with_the_pros_win_of_median_length(rules):
    found = find_fair_deal(rules, Level.MEDIUM, random.Random(2))
    assert found.grade.level is Level.MEDIUM
    assert rules.start(found.cards).is_won_by(found.pro_line)
    lengths = sorted(len(pro_try(rules, found.cards, seed).line) for seed in _fair_deals.SEEDS)
    assert found.grade.par <= len(found.pro_line) == lengths[len(lengths) // 2]


def test_a_solitaire_with_no_policy_of_its_own_is_played_by_useful_moves(monkeypatch):
    monkeypatch.setitem(_SOLITAIRES, GolfRules, replace(_SOLITAIRES[GolfRules], pro_module=None))
    rules, deal = GolfRules(), parse_deal(CARDS)
    run = Run(rules, deal)
    assert pro_try(rules, deal).line[0] == solver.useful_move(run.position, run.unseen)
    near_the_end = after(rules, deal, solver.shortest(run.position).line[:-1])
    assert honest_odds(sight_of(near_the_end), [()], 4)[0].chance == 1


@pytest.mark.parametrize("rules", KlondikeRules.variants(), ids=lambda rules: rules.key)
def test_options_played_out_together_end_as_each_does_alone(rules):
    deal = shuffled(random.Random(3))
    run = Run(rules, deal)
    for move in pro_try(rules, deal, effort=Effort.QUICK).line[:25]:
        run.play(move)
        outlook = klondike.Outlook(run.position, run.unseen)
        if len(options := np.arange(len(outlook.merits()))) > 1:
            alone = [outlook.play_out(np.array([option]), 7, 16) for option in options]
            assert np.array_equal(outlook.play_out(options, 7, 16), np.concatenate(alone, axis=2))
