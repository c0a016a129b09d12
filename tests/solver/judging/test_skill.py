from collections import Counter

import msgspec
import pytest

from engine import DRAW, RULE_SETS, GolfRules, KlondikeRules, Run, parse_deal
from solver.judging import Analysis, Findings, Sight, Story, fair_plan
from solver.judging import _choices as choices
from solver.judging import _detours as detours
from solver.judging._choices import Judgement, Option, clearly_better
from solver.judging._methods import method_of
from tests.support.coaching import (
    BLUNDER,
    CARDS,
    WINNING_MOVES,
    entries_of,
    idle_game,
    use_few_worlds,
    with_unseen_shuffled,
)

every_rule_set = pytest.mark.parametrize("rules", RULE_SETS.values(), ids=list(RULE_SETS))


@pytest.fixture(autouse=True)
def _quick(monkeypatch):
    use_few_worlds(monkeypatch)


def analysed(story, **options):
    found = Findings()
    list(Analysis(story, found, **options).steps())
    return found


def golf_story(commands):
    return Story(GolfRules(), parse_deal(CARDS), entries_of(commands))


@pytest.mark.parametrize("key", ["golf-classic", "klondike-draw1", "klondike-draw3-passes3"])
def test_shuffling_the_cards_never_seen_changes_no_judgement_and_no_fair_hint(key):
    rules = RULE_SETS[key]
    deal, attempt, log = idle_game(rules, 3, 14)
    other = with_unseen_shuffled(deal, attempt.run.unseen)
    assert other != deal
    stories = [Story(rules, cards, log) for cards in (deal, other)]
    one, two = map(analysed, stories)
    assert one.rough
    assert (one.rough, one.judged, one.chances) == (two.rough, two.judged, two.chances)
    for strokes in zip(*(story.strokes[::6] for story in stories), strict=True):
        assert fair_plan(strokes[0].sight) == fair_plan(strokes[1].sight)


def test_worlds_keep_what_was_seen_and_deal_the_rest_evenly():
    run = Run(KlondikeRules(), parse_deal(CARDS))
    run.play(DRAW)
    run.undo()
    sight = Sight.of(run.position, run.unseen)
    assert sight.position.table() == run.position.table()
    assert sight.position.stock[0] == run.position.stock[0]
    worlds = sight.worlds(880)
    assert all(set(world) == set(world.values()) == run.unseen for world in worlds)
    counts = Counter(world[sight.position.stock[1]] for world in worlds)
    assert len(counts) == 44
    assert max(counts.values()) < 40


def test_a_few_unseen_cards_are_dealt_in_every_order():
    position = GolfRules().start(parse_deal(CARDS))
    worlds = Sight.of(position, frozenset(position.stock[-3:])).worlds(100)
    assert len({tuple(world.values()) for world in worlds}) == len(worlds) == 6


@pytest.mark.parametrize(
    ("pairs", "exact", "clear"),
    [
        ({(1, 0): 20, (1, 1): 80}, False, True),
        ({(1, 0): 30, (0, 1): 20, (1, 1): 50}, False, False),  # Within the sampling error.
        ({(1, 0): 30, (0, 1): 20, (1, 1): 50}, True, True),
        ({(1, 0): 30, (1, 1): 970}, False, False),  # Real, but tiny.
        ({(1, 0.5): 100}, False, False),  # Unknown is never taken for lost.
    ],
)
def test_a_move_is_clearly_better_only_beyond_the_sampling_error(pairs, exact, clear):
    one, other = zip(*Counter(pairs).elements(), strict=True)
    assert clearly_better(one, other, exact=exact) is clear


def test_drawing_past_a_chain_in_sight_is_a_mistake():
    judgement = analysed(golf_story(BLUNDER)).judgement_of(len(BLUNDER) - 1)
    assert judgement.mistake
    assert judgement.best.plan == "2C"


def test_an_undone_mistake_is_judged_too():
    found = analysed(golf_story([*BLUNDER, "undo", "2C"]))
    assert found.judgement_of(len(BLUNDER) - 1).mistake
    assert [proof.losing_move for proof in found.proofs] == [None, len(BLUNDER)]


def test_an_excused_move_is_not_judged():
    found = analysed(golf_story(BLUNDER), excused=range(len(BLUNDER)))
    assert not found.rough


def test_accuracy_is_the_share_of_the_stakes_that_mistakes_kept():
    def choice(played, other, worse):
        return Judgement(0, 100, [Option("d", played, worse), Option("7H", other, False)])

    assert choices.accuracy([choice(0.8, 0.2, False), choice(0.3, 0.5, True)]) == 75
    assert choices.accuracy([choice(0.5, 0.5, False)]) is None


def test_klondike_judges_the_ten_choices_that_matter_most():
    rules = KlondikeRules()
    deal, _, log = idle_game(rules, 5, 12)
    story = Story(rules, deal, log)
    rough = [
        Judgement(at, 4, [Option(str(stroke.move), chance, False) for chance in (0.9, at / 20)])
        for at, stroke in enumerate(story.strokes)
    ]
    found = Findings(rough=rough[::-1])
    list(Analysis(story, found)._judge())
    assert [each.stroke for each in found.judged] == list(range(10))


@every_rule_set
def test_plans_are_legal_and_no_alternative_merely_waits(rules):
    deal, _, log = idle_game(rules, 7, 90)
    for stroke in Story(rules, deal, log).strokes:
        sight = stroke.sight
        for plan in method_of(rules).plans(sight.position, sight.unseen):
            assert stroke.before.play_line(plan) != stroke.before
        for plan in choices.alternatives(sight, stroke.move):
            assert not choices.is_idle_line(stroke.before, plan)


def test_a_review_taken_up_again_after_every_step_finds_the_same():
    story = golf_story([*BLUNDER, "undo", *WINNING_MOVES[len(BLUNDER) - 1 :]])
    excused, found = range(40), Findings()
    while any(True for _ in Analysis(story, found, excused=excused).steps()):
        found = msgspec.json.decode(msgspec.json.encode(found), type=Findings)
    assert found == analysed(story, excused=excused)


def test_a_wins_detours_add_up_to_its_moves_over_par():
    rules, deal = KlondikeRules(), parse_deal(CARDS)
    win = fair_plan(Sight.of(rules.start(deal), frozenset()))
    story = Story(rules, deal, entries_of([*["d"] * 25, *win]))
    found = analysed(story, par_line=win, excused=range(300))
    extras = detours.detours(found.endings)
    assert sum(each.extra for each in extras) == 25 + len(win) - found.endings[-1].length >= 25
    positions = story.positions_to(story.tips[0])
    for each in extras:
        assert each.extra > 0
        assert positions[each.first - 1].is_won_by(rules.parse_line(each.shortcut))


@pytest.mark.parametrize("rules", [GolfRules(), KlondikeRules()], ids=lambda rules: rules.key)
def test_following_fair_hints_comes_to_an_end(rules):
    run = Run(rules, parse_deal(CARDS))
    while plan := fair_plan(Sight.of(run.position, run.unseen)):
        for move in plan:
            run.play(move)
        assert run.strokes < 1000
    assert run.position.cards_left < rules.start(parse_deal(CARDS)).cards_left
