import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import (
    DECK,
    FOUNDATION,
    HIDDEN,
    RULE_SETS,
    IllegalError,
    KlondikeRules,
    Move,
    Run,
    card_of,
    format_deal,
    parse_deal,
    shuffled,
)

rule_sets = st.sampled_from(list(RULE_SETS.values()))
seeds = st.integers(0, 2**32)
quick = settings(max_examples=30)


def random_play(rules, seed, length=120):
    """Yields the run before each of its moves, with the move about to be made."""
    chance = random.Random(seed)
    run = Run(rules, shuffled(chance))
    while run.strokes < length and (moves := list(run.position.legal_moves())):
        move = chance.choice(moves)
        yield run, move
        run.play(move)


def all_cards(position):
    heights = enumerate(getattr(position, "foundations", ()))
    home = [card_of(rank + 1, suit) for suit, height in heights for rank in range(height)]
    return [*sum(position.piles, ()), *position.stock, *position.waste, *home]


@quick
@given(rule_sets, seeds)
def test_there_are_always_52_different_cards(rules, seed):
    for run, move in random_play(rules, seed):
        assert sorted(all_cards(run.preview(move))) == sorted(DECK)


@quick
@given(rule_sets, seeds)
def test_undo_restores_every_earlier_position_exactly(rules, seed):
    earlier = [(run, run.position) for run, _ in random_play(rules, seed)]
    for run, position in reversed(earlier):
        run.undo()
        assert run.position == position


@quick
@given(rule_sets, seeds)
def test_notation_round_trips(rules, seed):
    deal = shuffled(random.Random(seed))
    assert parse_deal(format_deal(deal)) == deal
    for _, move in random_play(rules, seed):
        assert rules.parse_move(str(move)) == move


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_exactly_the_listed_moves_can_be_played(rules):
    texts = DECK if rules.game == "golf" else [f"{c}>{to}" for c in DECK for to in "1234567f"]
    every_move = [rules.parse_move(text) for text in ("d", *texts)]

    def can_play(position, move):
        try:
            position.play(move)
        except IllegalError:
            return False
        return True

    for run, _ in random_play(rules, seed=1, length=80):
        playable = [move for move in every_move if can_play(run.position, move)]
        assert sorted(map(str, playable)) == sorted(map(str, run.position.legal_moves()))


@pytest.mark.parametrize("rules", KlondikeRules.variants(), ids=lambda rules: rules.key)
def test_a_line_ends_or_is_refused_just_as_its_moves_are_one_by_one(rules):
    def outcome(play, what):
        try:
            return play(what)
        except IllegalError as refusal:
            return str(refusal)

    chance, line = random.Random(rules.key), []
    start = rules.start(shuffled(random.Random(3)))
    for run, move in random_play(rules, seed=3, length=100):
        moved = [each.card for each in line if each.card]
        for card in (*moved[-3:], chance.choice(DECK)):
            wild = Move(card, chance.randint(0, FOUNDATION))
            assert outcome(start.play_line, [*line, wild]) == outcome(run.position.play, wild)
        line.append(move)
        assert start.play_line(line) == run.preview(move)


@quick
@given(rule_sets, seeds)
def test_the_view_names_no_card_that_has_never_been_face_up(rules, seed):
    never_shown = set(DECK)
    for run, _ in random_play(rules, seed):
        never_shown &= set(run.position.face_down())
        text = repr(run.view())
        assert not [card for card in never_shown if card in text]
        assert run.view()["stock_seen"].count(HIDDEN) == len(never_shown & set(run.position.stock))


def test_undo_finds_its_way_back_through_a_very_long_game():
    earlier = [(run, run.position) for run, _ in random_play(RULE_SETS["klondike-draw1"], 2, 600)]
    assert len(earlier) == 600
    for run, position in reversed(earlier):
        run.undo()
        assert run.position == position
