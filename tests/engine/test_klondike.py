import pytest

from engine import DECK, DRAW, IllegalError, KlondikeRules, MalformedError, rules_for
from tests.engine.positions import after, klondike


def test_the_deal_is_seven_growing_piles_with_only_the_last_card_face_up():
    table = KlondikeRules().start(DECK).table()
    assert table["piles"][:3] == [[DECK[0]], ["??", DECK[2]], ["??", "??", DECK[5]]]
    assert table["stock"] == 24


def test_any_face_up_part_of_a_run_moves():
    moved = after(klondike("9D 8C 7H", "9H"), "8C>2")
    assert moved.piles[:2] == (("9D",), ("9H", "8C", "7H"))


def test_a_face_down_card_that_fits_never_moves_with_the_run():
    start = klondike("9D | 8C", "TS", "9H")
    with pytest.raises(IllegalError, match="not face up"):
        after(start, "9D>2")
    assert after(start, "8C>3").table()["piles"][0] == ["9D"]


def test_a_refusal_does_not_tell_where_a_hidden_card_lies():
    start, reasons = klondike("9D | 8C", "TS", stock="9H"), set()
    for move in ("9D>1", "9D>2", "9D>f", "9H>1", "9H>2", "9H>f"):
        with pytest.raises(IllegalError) as refusal:
            after(start, move)
        reasons.add(str(refusal.value))
    assert len(reasons) == 1


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("7H>2", "Only a black eight goes on the nine of hearts"),
        ("7H>7", "Only a king"),
        ("7H>1", "on that pile already"),
        ("8C>f", "one at a time"),
        ("7H>f", "needs the ace of hearts"),
        ("5S>2", "top card of the waste"),
        ("AC>2", "top card of a foundation"),
        ("2C>f", "home already"),
        ("7H>3", "built on an ace"),
    ],
)
def test_an_illegal_move_is_told_why(move, reason):
    with pytest.raises(IllegalError, match=reason):
        after(klondike("8C 7H", "9H", "AD", waste="5S 4S", home=(2, 0, 0, 0)), move)


@pytest.mark.parametrize("text", ["7H", "7H>0", "7H>8", "7H>F", "7H>", ">3", "7H>33"])
def test_text_that_is_no_klondike_move_is_malformed(text):
    with pytest.raises(MalformedError, match="not a Klondike move"):
        KlondikeRules().parse_move(text)


@pytest.mark.parametrize("options", [{"draw": 2}, {"passes": 1}, {"wrap": True}])
def test_an_option_that_the_game_lacks_is_malformed(options):
    with pytest.raises(MalformedError, match=next(iter(options))):
        rules_for("klondike", **options)


def test_draw_three_turns_cards_singly_and_fewer_at_the_end():
    start = klondike(stock="AC 2C 3C 4C", draw=3)
    assert after(start, "d").waste == ("AC", "2C", "3C")
    assert after(start, "d d").waste == ("AC", "2C", "3C", "4C")
    assert after(start, "d d d") == start


def test_three_passes_turn_the_waste_over_twice():
    last_pass = after(klondike(stock="5C", passes=3), "d d d d d")
    assert last_pass.table()["passes_left"] == 0
    assert DRAW not in last_pass.legal_moves()
    with pytest.raises(IllegalError, match="last pass"):
        last_pass.play(DRAW)


@pytest.mark.parametrize(
    ("line", "draw", "points"),
    [
        ("AH>f", 1, 15),
        ("5S>2", 1, 5),
        ("2C>3", 1, -15),
        ("d", 1, -100),
        ("d", 3, 0),
        ("KD>7", 1, 0),
    ],
)
def test_each_event_scores_its_points(line, draw, points):
    piles = "9S | AH", "6D", "3H", "KD"
    start = klondike(*piles, waste="5S", home=(2, 0, 0, 0), draw=draw, score=200)
    assert after(start, line).score == 200 + points


def test_the_score_never_drops_below_zero():
    assert after(klondike(waste="5S", score=30), "d").score == 0


@pytest.mark.parametrize(("ms", "bonus"), [(1_000, 23_333), (100_999, 7_000)])
def test_a_win_earns_a_bonus_for_at_least_thirty_seconds(ms, bonus):
    last = klondike("KS", home=(13, 13, 13, 12))
    assert last.final_score(ms) == 0
    assert after(last, "KS>f").final_score(ms) == 10 + bonus


def test_taking_a_card_down_and_up_twenty_times_gains_nothing():
    start = klondike("3H", home=(2, 0, 0, 0), score=500)
    assert after(start, "2C>1 2C>f " * 20).score == 400


@pytest.mark.parametrize(
    ("home", "safe"), [((4, 3, 3, 2), True), ((4, 2, 3, 4), False), ((4, 4, 4, 1), False)]
)
def test_a_card_is_safe_once_nothing_can_need_it(home, safe):
    start = klondike("5C", home=home)
    assert start.is_safe(start.rules.parse_move("5C>f")) is safe


@pytest.mark.parametrize(("draw", "safe"), [(1, True), (3, False)])
def test_a_waste_card_is_never_safe_in_draw_three(draw, safe):
    start = klondike(waste="AC", draw=draw)
    assert start.is_safe(start.rules.parse_move("AC>f")) is safe


def test_a_card_that_was_brought_down_stays_down():
    lowered = after(klondike("3H", stock="9S", home=(2, 0, 0, 0)), "2C>1 d")
    assert not lowered.is_safe(lowered.rules.parse_move("2C>f"))
    assert after(lowered, "2C>f").brought_down == ()


@pytest.mark.parametrize("options", [{"draw": True}, {"draw": 3.0}, {"passes": 3.0}])
def test_an_option_that_only_equals_a_whole_number_is_malformed(options):
    with pytest.raises(MalformedError):
        KlondikeRules(**options)
