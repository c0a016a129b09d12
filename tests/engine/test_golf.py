import pickle

import pytest

from engine import DECK, DRAW, GolfPosition, GolfRules, IllegalError, MalformedError, Move


def position(columns, top, stock=(), wrap=False):
    return GolfPosition(GolfRules(wrap), tuple(map(tuple, columns)), tuple(stock), (top,))


def test_the_deal_is_seven_columns_then_the_pile_then_the_deck():
    start = GolfRules().start(DECK)
    assert start.piles[1] == DECK[5:10]
    assert (start.waste, start.stock) == (DECK[35:36], DECK[36:])


@pytest.mark.parametrize(
    ("top", "wrap", "fitting"),
    [
        ("7C", False, "68"),
        ("KC", False, "Q"),
        ("AC", False, "2"),
        ("KC", True, "AQ"),
        ("AC", True, "2K"),
    ],
)
def test_a_card_plays_one_rank_up_or_down(top, wrap, fitting):
    table = position([[face + "H"] for face in "A2678QK"], top, wrap=wrap)
    assert "".join(move.card[0] for move in table.legal_moves()) == fitting


def test_a_draw_is_allowed_even_when_a_card_fits():
    assert position([["6H"]], "7C", ["KS"]).play(DRAW).waste == ("7C", "KS")


def test_a_refusal_keeps_its_reason_and_message_between_processes():
    with pytest.raises(IllegalError) as refusal:
        position([["2D"]], "KC").play(Move("2D"))
    error = pickle.loads(pickle.dumps(refusal.value))
    assert error.reason == {"code": "needs_rank", "card": "KC", "one": 12}
    assert error.args == ("Only a queen goes on the king of clubs.",)


def test_the_game_is_won_whatever_is_left_in_the_deck():
    assert position([["6H"]], "7C", ["KS"]).play(Move("6H")).won


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("6H", "six of hearts is covered"),
        ("2D", "Only a six or an eight goes on the seven of clubs"),
        ("8S", "not in a column"),
        ("d", "deck is empty"),
    ],
)
def test_an_illegal_move_is_told_why(move, reason):
    table = position([["6H", "2D"]], "7C")
    with pytest.raises(IllegalError, match=reason):
        table.play(table.rules.parse_move(move))


@pytest.mark.parametrize("text", ["", "7h", "1H", "7H>3", "D", "??", " 7H"])
def test_text_that_is_no_golf_move_is_malformed(text):
    with pytest.raises(MalformedError, match="not a Golf move"):
        GolfRules().parse_move(text)
