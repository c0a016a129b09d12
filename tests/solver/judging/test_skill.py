from collections import Counter

import msgspec
import pytest

from engine import DRAW, RULE_SETS, GolfRules, KlondikeRules, Run, parse_deal
from solver import Verdict
from solver.judging import (
    Analysis,
    Effort,
    Findings,
    Odds,
    Proof,
    Sight,
    Story,
    fair_plan,
    honest_odds,
)
from solver.judging import _choices as choices
from solver.judging import _detours as detours
from solver.judging._choices import Judgement, Option, clearly_worse
from solver.judging._lessons import lesson_of
from solver.judging._methods import method_of
from solver.judging._pro import tries
from tests.support.coaching import (
    BLUNDER,
    CARDS,
    WINNING_MOVES,
    entries_of,
    idle_game,
    remember_odds,
    with_unseen_shuffled,
)

every_rule_set = pytest.mark.parametrize("rules", RULE_SETS.values(), ids=list(RULE_SETS))


@pytest.fixture(autouse=True)
def _quick(monkeypatch):
    remember_odds(monkeypatch)


def analysed(story, **options):
    found = Findings()
    list(Analysis(story, found, **options).steps())
    return found


def golf_story(commands):
    return Story(GolfRules(), parse_deal(CARDS), entries_of(commands))


@every_rule_set
def test_shuffling_the_cards_never_seen_changes_no_judgement_and_no_fair_hint(rules):
    deal, attempt, log = idle_game(rules, 3, 14)
    other = with_unseen_shuffled(deal, attempt.run.unseen)
    assert other != deal
    stories = [Story(rules, cards, log) for cards in (deal, other)]
    one, two = map(analysed, stories)
    assert one.rough
    assert (one.rough, one.chances) == (two.rough, two.chances)
    # The losing move, which hangs on the unseen cards, may get a full look after all the others.
    most = method_of(rules).most_judged
    assert one.judged[:most] == two.judged[:most]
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
    ("odds", "clear"),
    [
        (Odds(0.4, 0.04), True),
        (Odds(0.5, 0.07), False),  # Within the sampling error.
        (Odds(0.5, 0), True),
        (Odds(0.57, 0.005), False),  # Real, but tiny.
    ],
)
def test_a_move_is_clearly_worse_only_beyond_the_sampling_error(odds, clear):
    assert clearly_worse(odds, 0.6) is clear


def test_with_every_card_known_a_move_is_blamed_only_on_proof(monkeypatch):
    sight = Sight.of(golf_story(BLUNDER).strokes[-1].before, frozenset())
    plans = [(DRAW,), GolfRules().parse_line("2C")]
    assert choices.judge(0, sight, plans, 10).mistake
    monkeypatch.setattr("solver.verdict", lambda *asked: Verdict.UNKNOWN)
    assert not choices.judge(0, sight, plans, 10).mistake


def test_the_chance_at_the_deal_is_that_of_honest_play():
    story = golf_story([])
    sight = Sight.of(story.start, frozenset(story.start.face_down()))
    [(_, chance)] = analysed(story).chances
    assert chance == pytest.approx(honest_odds(sight, [()], 4000, seed=5)[0].chance, abs=0.06)


def test_golfs_odds_are_the_same_whatever_was_asked_just_before():
    story = golf_story(WINNING_MOVES)
    larger, smaller, elsewhere = (story.strokes[at].sight for at in (24, 28, 45))
    assert larger.unseen == smaller.unseen
    answers = []
    for first in (elsewhere, larger):
        honest_odds(first, [()])
        answers.append(honest_odds(smaller, [()], 2000))
    assert answers[0] == answers[1]
    assert 0 < answers[0][0].chance < 1


def test_the_lesson_is_the_costliest_mistake_made_while_the_game_could_be_won():
    story = golf_story([*BLUNDER, "d"])

    def mistake(stroke, gap):
        move = str(story.strokes[stroke].move)
        return Judgement(stroke, 100, [Option(move, 0, True), Option(move, gap, False)])

    judged = [mistake(41, 0.2), mistake(43, 0.4), mistake(46, 0.9)]
    lesson = lesson_of(story, Proof(47, 46, 46), judged, ())
    assert (lesson.stroke, lesson.given) == (43, 43)
    line = GolfRules().parse_line(lesson.pro_line)
    assert story.strokes[43].before.is_won_by(line) is lesson.pro_won


def test_the_pro_is_not_told_the_cards_that_the_player_had_not_seen():
    story = golf_story([*WINNING_MOVES[:25], "TH"])
    stroke = story.strokes[-1]
    lesson = lesson_of(story, Proof(26, 26, 26), [], ())
    [game] = tries(stroke.before, stroke.unseen, [0], Effort.PRO)
    [peeking] = tries(stroke.before, frozenset(), [0], Effort.PRO)
    assert GolfRules().parse_line(lesson.pro_line) == game.line != peeking.line


def test_a_half_done_review_of_release_1_0_keeps_its_proofs_and_drops_its_chances():
    story = golf_story(BLUNDER)
    fresh = analysed(story, excused=range(40))
    stale = [Judgement(45, 32, [Option("d", 0.9, False), Option("2C", 0.9, False)])]
    found = Findings(fresh.proofs, [(0, 0.99)], 3, stale)
    list(Analysis(story, found, excused=range(40)).steps())
    assert found == fresh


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


def test_playing_the_only_card_that_fits_earns_no_accuracy():
    forced = Judgement(0, 100, [Option("7H", 0.9, False), Option("d", 0.1, True)])
    assert choices.accuracy([forced]) is None


def test_klondike_judges_the_six_choices_that_matter_most():
    rules = KlondikeRules()
    deal, _, log = idle_game(rules, 5, 12)
    story = Story(rules, deal, log)
    rough = [
        Judgement(at, 4, [Option(str(stroke.move), chance, True) for chance in (0.9, at / 20)])
        for at, stroke in enumerate(story.strokes)
    ]
    found = Findings(rough=rough[::-1])
    list(Analysis(story, found)._judge())
    assert [each.stroke for each in found.judged] == list(range(6))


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
