from datetime import timedelta

import pytest
from django.utils import timezone

from engine import Action, Entry, KlondikeRules
from frontend.templatetags.ui import time_taken
from games import log, ranked_runs
from games.live.casual_clock import Seat
from games.models import Game
from games.starting import start_casual
from realtime.database import in_thread
from tests.support.games import make_daily, make_deal, make_player, play
from tests.support.sockets import sit

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def wait(time_machine):
    time_machine.move_to(timezone.now().replace(hour=12, microsecond=0), tick=False)
    return lambda seconds: time_machine.shift(timedelta(seconds=seconds))


@pytest.fixture(autouse=True)
def _tables_answer_in_time(monkeypatch):
    monkeypatch.setattr("games.live.casual_clock._ANSWER_SECONDS", 60)


@pytest.fixture
def game(wait):
    return start_casual(make_player(), make_deal(KlondikeRules()))


@pytest.fixture
def ranked(wait):
    return ranked_runs.enter(make_player(), make_daily())


def seconds(socket):
    return socket.view["elapsed_ms"] // 1000


async def test_time_away_is_in_neither_the_clock_nor_the_result_nor_the_bonus(game, wait):
    first, *rest = map(str, game.deal.par_line)
    async with sit(game) as socket:
        wait(100)
        await socket.ask("move", move=first)
        wait(24)
    wait(3600)
    async with sit(game) as socket:
        assert (seconds(socket), socket.version, socket.view["paused"]) == (124, 1, False)
    wait(3600)
    await in_thread(log.extend, game, [Entry(Action.MOVE, 124_000, move) for move in rest[:-1]])
    async with sit(game) as socket:
        before = socket.view["score"]
        wait(16)
        await socket.ask("move", move=rest[-1])
    await game.arefresh_from_db()
    assert (game.ms, game.score) == (140_000, before + 10 + 700_000 // 140)
    assert game.ended_at == timezone.now()


async def test_a_table_out_of_view_stops_the_clock_and_leaves_the_version(game, wait):
    async with sit(game) as socket:
        wait(5)
        await socket.ask("presence", in_view=False)
        assert socket.view["away"]
        wait(600)
        await socket.ask("presence", in_view=True)
        wait(2)
        await socket.ask("move", move="d")
        assert (seconds(socket), socket.version, socket.view["away"]) == (7, 1, False)
        assert (await socket.ask("presence", in_view="yes"))["code"] == "malformed"


async def test_two_tables_share_one_clock_which_runs_while_either_is_in_view(game, wait):
    async with sit(game) as first:
        wait(10)
        async with sit(game) as second:
            assert seconds(second) == 10
            wait(5)
            await first.ask("presence", in_view=False)
            wait(5)
            await second.ask("presence", in_view=False)
            wait(600)
            await first.ask("presence", in_view=True)
            assert seconds(first) == 20


async def test_a_page_that_sleeps_with_its_socket_open_is_away_from_its_last_word(game, wait):
    async with sit(game) as socket:
        await socket.ask("presence", in_view=True)
        wait(20)
        await socket.ask("ping")
        wait(600)
        assert (await socket.ask("ping"))["view"]["elapsed_ms"] == 20_000
        wait(600)
    async with sit(game) as socket:
        assert seconds(socket) == 20


async def test_a_client_that_never_says_is_in_view_however_long_it_thinks(game, wait):
    async with sit(game) as socket:
        wait(600)
        await socket.ask("move", move="d")
        assert seconds(socket) == 600


async def test_a_killed_server_keeps_the_thinking_and_adds_no_time(game, wait, monkeypatch):
    monkeypatch.setattr("games.live.casual_clock._ANSWER_SECONDS", 0.01)

    async def nothing(*_):
        return False

    with monkeypatch.context() as killed:
        async with sit(game) as socket:
            wait(40)
            await socket.ask("ping")
            await socket.ask("ping")  # Answered once the first has been dealt with.
            killed.setattr(Seat, "show", nothing)
    wait(600)
    async with sit(game) as socket:
        assert seconds(socket) == 40
        assert (await Game.objects.aget(pk=game.pk)).tables_in_view == 1


async def test_a_game_with_only_its_log_goes_on_from_its_last_move(game, wait):
    await in_thread(play, game, ["d", "d"])
    wait(86_400)
    async with sit(game) as socket:
        assert seconds(socket) == 2


async def test_a_ranked_clock_never_stops(ranked, wait):
    async with sit(ranked) as socket:
        await socket.ask("presence", in_view=False)
        wait(600)
        await socket.ask("move", move="d")
        assert (seconds(socket), socket.view["away"]) == (600, False)
    wait(600)
    async with sit(ranked) as socket:
        assert seconds(socket) == 1200


@pytest.mark.parametrize(("kind", "later"), [("game", 0), ("ranked", 45)])
async def test_a_run_takes_its_time_after_the_system_clock_is_set_back(
    game, ranked, wait, kind, later
):
    run = {"game": game, "ranked": ranked}[kind]
    async with sit(run) as socket:
        wait(60)
        await socket.ask("move", move="d")
        wait(-600)
        await socket.ask("move", move="d")
        stepped = socket.view["elapsed_ms"]
        wait(30)
        await socket.ask("move", move="d")
        assert socket.view["elapsed_ms"] == stepped + 30_000 >= 90_000
    wait(45)
    async with sit(run) as socket:
        assert socket.view["elapsed_ms"] == stepped + 30_000 + later * 1000


def test_a_run_left_open_until_its_round_closes_has_the_time_of_its_last_move(ranked, wait):
    play(ranked, ["d", "d"])
    wait(3 * 86_400)
    ranked_runs.settle_closed()
    ranked.refresh_from_db()
    assert (ranked.ms, ranked.result.ms, ranked.ended_at) == (2000, 2000, ranked.round.closes_at)
    assert log.replay(ranked).outcome() == ranked.outcome


async def test_a_run_stored_with_the_time_of_its_rounds_closing_is_not_shown_with_it(ranked):
    def leave_open():
        play(ranked, ["d", "d"])
        closing = log.ms_since_start(ranked, ranked.round.closes_at)
        log.extend(ranked, [Entry(Action.RESIGN, closing)])
        return time_taken(ranked), time_taken(ranked.result)

    assert await in_thread(leave_open) == ("–", "–")
    async with sit(ranked) as socket:
        assert seconds(socket) == 2
