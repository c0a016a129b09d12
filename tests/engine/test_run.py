import pytest

from engine import (
    DECK,
    RULE_SETS,
    Action,
    Attempt,
    Entry,
    GolfRules,
    IllegalError,
    MalformedError,
    parse_deal,
)
from tests.engine.positions import klondike, play, run_from


def test_a_move_made_and_undone_twenty_times_gains_no_points_and_costs_each_stroke():
    start = klondike("9S | AH")
    run = run_from(start)
    for _ in range(20):
        play(run, "AH>f")
        run.undo()
    assert run.position == start
    assert (run.strokes, run.total) == (20, 22)  # The nine was new only the first time.


@pytest.mark.parametrize("stock", ["AC", "AC 2C"])
def test_undoing_a_short_draw_puts_back_exactly_those_cards(stock):
    start = klondike(stock=stock, waste="5S 6S 7S", draw=3)
    run = run_from(start)
    play(run, "d")
    run.undo()
    assert run.position == start


def test_undo_across_a_turn_of_the_waste_gives_the_pass_back():
    run = run_from(klondike(waste="5S", passes=3, score=150))
    play(run, "d")
    run.undo()
    assert (run.view()["passes_left"], run.view()["score"]) == (2, 150)


def test_drawing_from_nothing_costs_no_stroke_and_no_points():
    run = run_from(klondike("5S", score=150))
    with pytest.raises(IllegalError, match="both empty"):
        play(run, "d")
    assert (run.strokes, run.position.score) == (0, 150)


def test_undo_takes_back_the_automatic_moves_and_the_one_that_set_them_off():
    run = run_from(klondike("2H AH | 5S", "6D", stock="9C"))
    play(run, "d 5S>2")
    play(run, "AH>f 2H>f", auto=True)
    assert run.view()["undo_moves"] == ["5S>2", "AH>f", "2H>f"]
    assert run.view()["costs"] == {"hint": 5, "undo": 4, "restart": 6}
    run.undo()
    assert (len(run.steps), run.total) == (1, 8)


def test_only_a_safe_move_can_be_automatic():
    run = run_from(klondike("5C", home=(4, 0, 0, 0)))
    with pytest.raises(IllegalError, match="safe"):
        play(run, "5C>f", auto=True)
    assert run.strokes == 0


def test_a_restart_keeps_the_strokes_and_the_best_position_and_charges_for_each_peek():
    run = run_from(klondike("AH", stock="9C 9D"))
    play(run, "d AH>f d d d")
    run.restart()
    assert (run.steps, run.strokes, run.total, run.fewest_cards_left) == ([], 5, 9, 51)


def test_the_clock_stops_for_a_pause_and_at_the_end():
    attempt = Attempt(GolfRules(), DECK)
    attempt.apply(Entry(Action.PAUSE, 1_000))
    assert attempt.elapsed_ms(50_000) == 1_000
    with pytest.raises(IllegalError, match="paused"):
        attempt.apply(Entry(Action.MOVE, 2_000, "d"))
    attempt.apply(Entry(Action.RESUME, 60_000))
    attempt.apply(Entry(Action.RESIGN, 62_000))
    assert attempt.elapsed_ms(99_000) == attempt.outcome().ms == 3_000


def test_a_server_clock_that_steps_back_takes_no_time_off():
    attempt = Attempt(GolfRules(), DECK)
    attempt.apply(Entry(Action.MOVE, 5_000, "d"))
    attempt.apply(Entry(Action.MOVE, 4_000, "d"))
    assert attempt.elapsed_ms(4_500) == 5_000


def test_a_faulty_deal_names_its_doubled_and_missing_cards():
    with pytest.raises(MalformedError, match="doubled: AC; missing: KS"):
        parse_deal(" ".join([*DECK[:51], "AC"]))


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
@pytest.mark.parametrize(
    "deal", [DECK[1:], DECK[:1] + DECK[:-1], " ".join(DECK)], ids=["short", "doubled", "text"]
)
def test_only_a_whole_deck_can_be_laid_out(rules, deal):
    with pytest.raises(MalformedError):
        rules.start(deal)


def test_a_move_that_was_checked_is_worked_out_again_once_the_position_has_changed():
    run = run_from(klondike(stock="AC 2C 3C"))
    play(run, "d")
    drawn_once = run.position
    run.preview(run.rules.parse_move("d"))
    run.undo()
    play(run, "d")
    assert run.position == drawn_once
