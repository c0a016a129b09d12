import random
import shutil
from itertools import product
from unittest import mock

import pytest
import redis

from accounts import moderation
from accounts.models import Player
from engine.ranking import Order
from leaderboards import boards, rebuilding, tasks
from leaderboards.index import sets, store, upkeep
from leaderboards.ladders import SqlLadder
from leaderboards.models import IndexChange, RankIndex
from tests.support.boards import finish, places
from tests.support.cluster import Redis
from tests.support.games import make_daily, make_player

pytestmark = pytest.mark.skipif(not shutil.which("redis-server"), reason="Redis is not installed")


@pytest.fixture(scope="module")
def redis_server():
    with Redis() as running:
        yield running


@pytest.fixture
def held(redis_server, settings, monkeypatch):
    """A client of the Redis that holds the index."""
    settings.REDIS_URL = redis_server.url
    monkeypatch.setattr(store, "_REST_SECONDS", 0)
    client = redis.Redis.from_url(redis_server.url)
    client.flushdb()
    return client


@pytest.fixture
def daily(held, ann, bob):
    finish(ann, total=40)
    finish(bob, total=50)
    tasks.keep_rank_index()
    return make_daily()


def read_all(board):
    rows = [row for offset in range(0, board.size + 1, 4) for row in board.rows(offset, 4)]
    own = board.rows_of(Player.objects.filter(username__in=[row.name for row in rows]))
    return places(rows), places(own), [board.offset_of(row) for row in own]


def read(daily, *view, **filters):
    return read_all(boards.round_board(daily, *view, **filters))


def without_sql():
    return mock.patch.multiple(SqlLadder, below=None, rungs=None, tied_before=None)


def from_redis(daily, *view, **filters):
    with without_sql():
        return read(daily, *view, **filters)


def copies(held, when="2026-03-02"):
    return list(held.scan_iter(f"*/{when}:*", _type="zset"))


def names(reading):
    return [name for _, name in reading[0]]


def test_every_board_from_redis_equals_the_one_from_sql(held, db, clock, settings):
    chance, daily, players = random.Random(3), make_daily("klondike"), []
    for number in range(14):
        figures = {name: chance.randrange(2) for name in ("hints", "undos", "ms", "score")}
        players.append(make_player())
        finish(players[-1], daily, won=chance.random() < 0.7, **figures)
        if number == 6:
            tasks.keep_rank_index()
    players[0].delete()
    moderation.ban(players[1])
    rebuilding.set_struck(players[8].games.all(), True)
    views = list(product(Order, (False, True)))
    indexed = [from_redis(daily, order, unaided=unaided) for order, unaided in views]
    assert not IndexChange.objects.filter(name="klondike/2026-03-02").exists()
    settings.REDIS_URL = ""
    assert indexed == [read(daily, order, unaided=unaided) for order, unaided in views]
    assert len(names(indexed[0])) == 11


def test_points_from_redis_follow_wins_bans_strikes_and_deletions(daily, ann, bob, clock, settings):
    def points():
        periods = ("2026-W10", "2026-03", "all-time")
        return [read_all(boards.points_board("golf", period)) for period in periods]

    clock("2026-03-03 12:00")
    gone, banned, level = (make_player(name) for name in ("gone", "banned", "level"))
    games = [finish(player, total=35) for player in (ann, bob, gone, banned)]
    finish(level, total=40)
    gone.delete()
    moderation.ban(banned)
    rebuilding.set_struck(games[:1], True)
    with without_sql():
        indexed = points()
    assert indexed[0][0] == [(1, "bob"), (2, "ann"), (2, "level")]
    settings.REDIS_URL = ""
    assert indexed == points()


def test_an_emptied_redis_is_not_believed_and_is_filled_again(daily, held):
    held.flushdb()
    finish(make_player("cy"), total=45)
    assert names(read(daily)) == ["ann", "cy", "bob"]
    tasks.keep_rank_index()
    assert names(from_redis(daily)) == ["ann", "cy", "bob"]


def test_an_old_snapshot_is_not_believed(daily, held):
    [key] = copies(held)
    snapshot = held.dump(key)
    finish(make_player("cy"), total=45)
    tasks.keep_rank_index()
    held.restore(key, 0, snapshot, replace=True)
    assert names(read(daily)) == ["ann", "cy", "bob"]


def test_runs_end_and_boards_are_right_while_redis_is_stopped(daily, redis_server):
    board = boards.round_board(daily)
    redis_server.stop()
    try:
        finish(make_player("cy"), total=45)
        tasks.keep_rank_index()
        assert (board.size, names(read(daily))) == (3, ["ann", "cy", "bob"])
    finally:
        redis_server.start()
    tasks.keep_rank_index()
    assert names(from_redis(daily)) == ["ann", "cy", "bob"]


def test_changes_that_reached_redis_but_did_not_commit_are_harmless_twice(daily, ann):
    moderation.ban(ann)
    finish(make_player("cy"), total=45)
    with mock.patch.object(RankIndex, "save", side_effect=KeyError), pytest.raises(KeyError):
        upkeep.catch_up("golf/2026-03-02")
    moderation.unban(ann)
    assert names(from_redis(daily)) == ["ann", "cy", "bob"]


@pytest.mark.parametrize("mishap", ["emptied", "a run ends"])
def test_what_happens_during_a_build_is_not_lost(daily, held, monkeypatch, mishap):
    load = store.load

    def interrupted(members):
        yield from members
        held.flushdb() if mishap == "emptied" else finish(make_player("cy"), total=60)

    monkeypatch.setattr(sets, "kept_now", lambda: ["golf/2026-03-02"])
    monkeypatch.setattr(store, "_LOADED_TOGETHER", 1)
    monkeypatch.setattr(store, "load", lambda index, members: load(index, interrupted(members)))
    held.flushdb()
    tasks.keep_rank_index()
    if mishap == "emptied":
        assert not RankIndex.objects.filter(name="golf/2026-03-02").exists()
    else:
        assert names(from_redis(daily)) == ["ann", "bob", "cy"]


def test_a_write_by_a_process_without_redis_retires_the_copy(daily, held, settings, redis_server):
    settings.REDIS_URL = ""
    finish(make_player("cy"), total=45)
    settings.REDIS_URL = redis_server.url
    assert names(read(daily)) == ["ann", "cy", "bob"]
    tasks.keep_rank_index()
    assert len(copies(held)) == 1


def test_an_old_day_and_its_week_are_let_go(daily, held, clock):
    clock("2026-03-12 12:00")
    tasks.keep_rank_index()
    assert copies(held) == copies(held, "2026-W10") == []
    assert {index.name for index in RankIndex.objects.all()} == {"golf/2026-03", "golf/all-time"}
    assert names(read(daily)) == ["ann", "bob"]
