import random
from dataclasses import replace

import pytest

from engine import (
    DRAW,
    RULE_SETS,
    GolfPosition,
    GolfRules,
    KlondikePosition,
    KlondikeRules,
    Run,
    shuffled,
)
from solver import useful_move

each_rule_set = pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
FILLER = ("KC", "KD", "KH", "KS", "2C", "2D", "2H")  # Piles with nowhere to go.


def klondike(*piles, stock="", waste="", home=(0, 0, 0, 0), draw=1, turns_left=None):
    """Piles are written as "hidden cards | face-up cards"."""
    parts = [pile.rpartition("|") for pile in (*piles, *FILLER[len(piles) :])]
    return KlondikePosition(
        KlondikeRules(draw, None if turns_left is None else 3),
        tuple(tuple(f"{down} {up}".split()) for down, _, up in parts),
        tuple(len(down.split()) for down, _, _ in parts),
        tuple(stock.split()),
        tuple(waste.split()),
        home,
        turns_left,
    )


def golf(*columns, stock="", pile="5S"):
    piles = tuple(tuple(column.split()) for column in columns) + ((),) * (7 - len(columns))
    return GolfPosition(GolfRules(), piles, tuple(stock.split()), (pile,))


def followed(position, most=20):
    moves = []
    while move := useful_move(position):
        moves.append(str(move))
        position = position.play(move)
        assert len(moves) < most
    return " ".join(moves)


def random_run(rules, chance, moves):
    run = Run(rules, shuffled(chance))
    for _ in range(moves):
        if legal := list(run.position.legal_moves()):
            run.play(chance.choice(legal))
    return run


def can_progress(start):
    """By every legal move. Draws commute with the rest, so each card they reach is tried last."""
    tops, drawn = set(), start
    for _ in range(2 * len(start.stock + start.waste) + 1):
        tops.update(drawn.waste[-1:])
        drawn = drawn.play(DRAW) if DRAW in drawn.legal_moves() else drawn

    def standing(position):
        return sum(position.hidden), position.cards_left - len(position.brought_down)

    queue, seen = [replace(start, stock=(), waste=())], set()
    for position in queue:
        if standing(position) != standing(start) or position.cards_left < start.cards_left:
            return True
        for top in tops:
            if any(move.card == top for move in replace(position, waste=(top,)).legal_moves()):
                return True
        for after in map(position.play, position.legal_moves()):
            if (piles := frozenset(after.piles)) not in seen and len(seen) < 200:
                seen.add(piles)
                queue.append(after)
    return False


def test_a_stock_that_turns_but_never_helps_is_stuck():
    assert useful_move(klondike(stock="5C 9D", waste="7H")) is None


def test_drawing_is_useful_while_a_stock_card_is_unseen():
    assert useful_move(klondike(stock="5C 9D"), frozenset({"9D"})) == DRAW


def test_it_draws_round_to_a_card_that_plays():
    assert followed(klondike(stock="5C", waste="QH 7H")) == "d d d QH>1"


def test_a_card_that_draws_of_three_never_reach_does_not_count():
    assert useful_move(klondike(stock="AS 5C 9D", draw=3)) is None


def test_a_card_behind_the_last_pass_does_not_count():
    assert useful_move(klondike(waste="AS 9D", turns_left=0)) is None
    assert useful_move(klondike(waste="AS 9D", turns_left=1)) == DRAW


def test_it_splits_a_run_to_send_the_card_beneath_home():
    assert followed(klondike("9S 8H", "9C", home=(0, 0, 0, 8))).startswith("8H>2 9S>f")


def test_it_does_not_shuttle_a_card_between_twins():
    assert useful_move(klondike("9S 8H", "9C")) is None


def test_it_takes_a_card_back_and_leaves_it_down_until_it_is_used():
    assert followed(klondike("JD | 4H", "6D", home=(0, 0, 0, 5))).startswith("5S>2 4H>2")


def test_it_takes_back_a_chain_of_cards():
    position = klondike("JD | 4H", "7C", home=(0, 6, 0, 5))
    assert followed(position).startswith("6D>2 5S>2 4H>2")


def test_it_empties_a_pile_only_for_a_king():
    assert useful_move(klondike("8H", "9C")) is None
    assert followed(klondike("8H", "9C", "5D | KH")) == "8H>2 KH>1"


def test_a_card_brought_down_for_nothing_goes_home_once():
    position = klondike("6D", home=(0, 0, 0, 5))
    assert followed(position.play(position.rules.parse_move("5S>1"))) == "5S>f"


def test_a_card_brought_down_and_covered_is_dug_out_again():
    position = replace(klondike("9S 8H", "9C", home=(0, 0, 0, 8)), brought_down=("9S",))
    assert followed(position) == "8H>2 9S>f"


def test_it_finds_a_long_chain_of_take_backs_among_many():
    piles = ("", "", "KH QC", "", "KC", "QH JC TH", "")
    position = klondike(*piles, waste="JH 8H 9H", home=(10, 13, 7, 13), draw=3)
    assert "9H>" in followed(position, most=60)


def test_it_takes_one_card_back_to_send_two_home():
    piles = ("8C 7D 6C", "3H", "6D", "8D", "KD", "2H | 8H 7C 6H 5C 4H", "KH")
    position = replace(klondike(*piles, home=(4, 3, 1, 5)), brought_down=("6C", "5C"))
    assert followed(position).startswith("5S>3 4H>3 5C>f 6C>f")


def test_cards_go_back_home_even_when_the_take_backs_are_too_many_to_search(monkeypatch):
    monkeypatch.setattr("solver._useful.klondike._MOST_POSITIONS", 5)
    position = klondike("KS", "AH | 2H", *[""] * 5, home=(13, 13, 0, 12))
    assert followed(replace(position, brought_down=("KS",))) == "KS>f"


def test_golf_starts_the_longest_chain():
    assert followed(golf("KD 4H", "8C 7C 6C")) == "6C 7C 8C"


def test_golf_draws_only_while_the_deck_may_hold_a_fit():
    assert followed(golf("9H", stock="2C TC")) == "d d 9H"
    assert useful_move(golf("9H", stock="2C 3C")) is None
    assert useful_move(golf("9H", stock="2C 3C"), frozenset({"3C"})) == DRAW
    assert useful_move(golf(stock="2C"), frozenset({"2C"})) is None


@each_rule_set
def test_following_it_never_repeats_a_position_and_stops_only_when_stuck(rules):
    chance = random.Random(1)
    for _ in range(8):
        run = random_run(rules, chance, chance.randrange(60))
        visited = set()
        while move := useful_move(run.position, run.unseen):
            visit = (run.position.key, getattr(run.position, "brought_down", ()), run.unseen)
            assert visit not in visited
            visited.add(visit)
            run.play(move)
        if isinstance(rules, KlondikeRules) and not run.position.won:
            assert not can_progress(run.position)


@each_rule_set
def test_it_cannot_tell_unseen_cards_apart(rules):
    chance = random.Random(2)
    for _ in range(40):
        run = random_run(rules, chance, chance.randrange(30))
        unseen = sorted(run.unseen)
        swap = dict(zip(unseen, chance.sample(unseen, len(unseen)), strict=True))
        *piles, stock = (
            tuple(swap.get(card, card) for card in cards)
            for cards in (*run.position.piles, run.position.stock)
        )
        other = replace(run.position, piles=tuple(piles), stock=stock)
        assert useful_move(other, run.unseen) == useful_move(run.position, run.unseen)
