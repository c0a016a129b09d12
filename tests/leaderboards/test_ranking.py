import pytest
from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import Outcome, Status, ranking
from engine.ranking import Order
from games.models import Game
from leaderboards import board_cache, boards
from leaderboards.results import result_of
from tests.support.boards import places
from tests.support.games import make_daily, make_player


def outcomes(totals, times):
    def outcome(cards_left, total, hints, undos, ms, score):
        return Outcome(not cards_left, total, total, hints, undos, cards_left, ms, score)

    few = st.sampled_from([0, 0, 1])
    return st.builds(outcome, st.sampled_from([0, 0, 1, 52]), totals, few, few, times, few)


def naive_key(outcome, order):
    if order is Order.TOTAL:
        return not outcome.won, outcome.cards_left, outcome.total, outcome.ms
    if outcome.hints or (order is Order.TIME and not outcome.won):
        return None
    return outcome.ms if order is Order.TIME else -outcome.score


WIDE = outcomes(st.integers(0, 50_000), st.integers(0, 10**9))


@given(WIDE, WIDE)
def test_a_packed_key_orders_as_the_rules_do(one, other):
    packed = ranking.standard_key(one) < ranking.standard_key(other)
    assert packed == (naive_key(one, Order.TOTAL) < naive_key(other, Order.TOTAL))
    assert 0 <= ranking.standard_key(one) < 2**63


@pytest.mark.parametrize(
    ("won", "total", "points"),
    [(True, 45, 100), (True, 47, 96), (True, 40, 112), (True, 900, 10), (False, 45, 0)],
)
def test_points_follow_par_with_a_floor_for_any_win(won, total, points):
    assert ranking.points(Outcome(won, total, total, 0, 0, 0, 1, None), 45) == points


@pytest.mark.parametrize(("rank", "players", "top"), [(1, 1000, 1), (11, 1000, 2), (7, 7, 100)])
def test_a_percentile_never_flatters(rank, players, top):
    assert ranking.top_percent(rank, players) == top


@pytest.fixture
def nine(db):
    return make_daily("klondike"), [make_player() for _ in range(9)]


@settings(max_examples=10)
@given(st.lists(outcomes(st.integers(35, 36), st.integers(1, 2)), min_size=5, max_size=9))
def test_ranks_equal_a_naive_sort_on_every_page_of_every_board(nine, field):
    daily, players = nine[0], nine[1][: len(field)]
    with transaction.atomic():
        for player, outcome in zip(players, field, strict=True):
            figures = outcome._asdict()
            status = Status.WON if figures.pop("won") else Status.RESIGNED
            game = Game(player=player, round=daily, deal=daily.deal, status=status, **figures)
            game.save(force_insert=True)
            result_of(game, player).save()
        board_cache.clear()
        for order in Order:
            check_board(daily, dict(zip(players, field, strict=True)), order, unaided=False)
        check_board(daily, dict(zip(players, field, strict=True)), Order.TOTAL, unaided=True)
        transaction.set_rollback(True)


def check_board(daily, runs, order, unaided):
    keys = {
        player: key
        for player, run in runs.items()
        if (key := naive_key(run, order)) is not None and not (unaided and run.hints + run.undos)
    }
    in_order = sorted(keys, key=keys.get)
    naive = [(1 + sum(key < keys[p] for key in keys.values()), p.username) for p in in_order]
    for among in (None, [player.pk for player in runs]):
        board = boards.round_board(daily, order, unaided=unaided, among=among)
        assert places(row for offset in (0, 3, 6) for row in board.rows(offset, 3)) == naive
        assert places(rows := board.rows_of(runs)) == naive
        # With keys already counted, these are read from the nearest, and some backwards.
        rungs = [board.ladder.rungs(at, 2) for at in range(len(naive) + 2)]
        ids = [player.pk for player in in_order]
        assert [[pk for _, pk in two] for two in rungs] == [
            ids[at:][:2] for at in range(len(rungs))
        ]
        assert [board.offset_of(row) for row in rows] == list(range(board.size))
