"""Whose turn it is at the solver, and that nothing is solved twice. These count and order."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack

import pytest
from django.db import connection
from django.test import Client

import solver
from accounts import guests
from engine import GolfRules, KlondikeRules
from games import cache_lock, deals, parties, questions, solver_cache, tasks
from games.cache_lock import CacheLock
from games.starting import start_casual
from realtime.broadcast import layer
from realtime.database import in_thread
from solver import Solution, Verdict
from tests.support.games import make_player
from tests.support.server import wait_until
from tests.support.sockets import sit

pytestmark = pytest.mark.django_db(transaction=True)


class Workers:
    """Stands in for the queue: questions stay out until the test answers them."""

    def __init__(self):
        self.out, self.games_asked = [], []

    def take(self, arguments, *_, **options):
        _, game_id, _, channel, ticket, _ = arguments
        self.games_asked.append(game_id)
        self.out.append((channel, ticket))

    async def have(self, count):
        await asyncio.to_thread(wait_until, lambda: len(self.games_asked) >= count, 20)

    def answer_one(self):
        channel, ticket = self.out.pop(0)
        event = {"type": "question.answered", "ticket": ticket, "answer": {"outlook": "unknown"}}
        layer().post(channel, event)


@pytest.fixture
def workers(monkeypatch):
    workers = Workers()
    monkeypatch.setattr(tasks.answer_question, "apply_async", workers.take)
    return workers


def new_game(player, number=2):
    return start_casual(player, deals.numbered(KlondikeRules(), number))


class Room(AsyncExitStack):
    async def ask(self, player, address="192.0.2.1", times=1):
        """A socket on a new game, once the server has read its questions."""
        game = await in_thread(new_game, player)
        socket = await self.enter_async_context(sit(game, address=address))
        for _ in range(times):
            await socket.post("outlook")
        assert (await socket.ask("ping"))["type"] == "pong"
        socket.game_id = str(game.pk)
        return socket

    async def guest_asks(self, address="192.0.2.1", times=1):
        return await self.ask(await in_thread(guests.new_guest), address, times)

    async def account_asks(self):
        return await self.ask(await in_thread(make_player))


async def test_a_player_has_one_question_out_however_many_sockets_they_open(workers):
    flooder = await in_thread(make_player)
    async with Room() as room:
        flood = [await room.ask(flooder, f"192.0.2.{host}", times=8) for host in range(4)]
        other = await room.account_asks()
        await workers.have(2)
        assert workers.games_asked == [flood[0].game_id, other.game_id]


@pytest.mark.parametrize(
    ("home", "elsewhere"),
    [
        (["192.0.2.1", "192.0.2.1", "::ffff:192.0.2.1"], "192.0.2.2"),
        (["2001:db8::1", "2001:db8::2", "2001:db8::3:4"], "2001:db8:0:1::1"),
    ],
)
async def test_the_guests_of_one_network_share_a_turn(workers, home, elsewhere):
    async with Room() as room:
        flood = [await room.guest_asks(address) for address in home]
        other = await room.guest_asks(elsewhere)
        await workers.have(2)
        assert workers.games_asked == [flood[0].game_id, other.game_id]


async def test_accounts_behind_one_address_each_have_a_turn(workers):
    async with Room() as room:
        office = [await room.guest_asks(), *[await room.account_asks() for _ in range(3)]]
        await workers.have(4)
        assert set(workers.games_asked) == {socket.game_id for socket in office}


async def test_the_guest_who_asks_least_goes_next(workers):
    async with Room() as room:
        flood = [await room.guest_asks(times=3) for _ in range(3)]
        modest = await room.guest_asks()
        await workers.have(1)
        workers.answer_one()
        await workers.have(2)
        assert workers.games_asked == [flood[0].game_id, modest.game_id]
        assert [(await flood[0].receive())["outlook"] for _ in range(3)] == ["unknown"] * 3


async def test_closing_a_socket_drops_its_waiting_questions_but_frees_no_turn(workers):
    player = await in_thread(make_player)
    async with Room() as room:
        first = await room.ask(player)
        await workers.have(1)
        await room.ask(player)
    async with Room() as room:
        last, other = await room.ask(player), await room.account_asks()
        await workers.have(2)
        workers.answer_one()
        await workers.have(3)
        assert workers.games_asked == [first.game_id, other.game_id, last.game_id]


async def test_a_question_about_a_position_that_was_left_is_never_solved(workers):
    player = await in_thread(make_player)
    async with Room() as room:
        await room.ask(player)
        await workers.have(1)
        hasty = await room.ask(player)
        await hasty.ask("move", move="d")
        assert (await hasty.ask("outlook", id="now"))["code"] == "stale"
        workers.answer_one()
        await workers.have(2)
        workers.answer_one()
        assert (await hasty.receive())["id"] == "now"


async def test_a_turn_held_by_another_process_is_waited_for(workers):
    player = await in_thread(make_player)
    elsewhere = CacheLock(f"solver-turn:{parties.party_of(player)}", 60)
    assert elsewhere.try_acquire(0)
    async with Room() as room:
        held, other = await room.ask(player), await room.account_asks()
        await workers.have(1)
        elsewhere.release()
        await workers.have(2)
        assert workers.games_asked == [other.game_id, held.game_id]


async def test_a_search_that_fails_is_busy_and_ends_the_turn(monkeypatch, settings):
    settings.CELERY_TASK_EAGER_PROPAGATES = False
    async with sit(await in_thread(lambda: new_game(make_player()))) as socket:
        monkeypatch.setattr("games.live.open_questions.PATIENCE_SECONDS", 600)
        monkeypatch.setattr("games.live.solver_queue.WORKER_SECONDS", 600)
        monkeypatch.delattr(solver, "hint")
        assert (await socket.ask("outlook"))["code"] == "busy"
        assert (await socket.ask("stuck"))["stuck"] is False


def test_a_lock_goes_to_the_waiter_of_lowest_rank_and_not_back_to_its_holder(monkeypatch):
    monkeypatch.setattr(cache_lock, "_PLACE_KEPT_SECONDS", 600)
    holder, greedy, modest = (CacheLock("turn", 600) for _ in range(3))
    assert holder.try_acquire(5)
    assert not greedy.try_acquire(9)
    assert not modest.try_acquire(1)
    holder.release()
    assert [holder.try_acquire(5), greedy.try_acquire(9)] == [False, False]
    assert modest.try_acquire(1)


def in_own_thread(pool, function, *arguments):
    def call():
        try:
            return function(*arguments)
        finally:
            connection.close()

    return pool.submit(call)


def test_a_position_is_searched_once_for_all_games_even_while_the_search_runs(monkeypatch):
    searched, waiting, try_acquire = [], set(), CacheLock.try_acquire

    def slow_search(position):
        searched.append(position)
        wait_until(lambda: len(waiting) == 3, 20)
        return Solution(Verdict.UNKNOWN)

    monkeypatch.setattr(solver, "hint", slow_search)
    monkeypatch.setattr(
        CacheLock, "try_acquire", lambda lock, rank: waiting.add(lock) or try_acquire(lock, rank)
    )
    games = [new_game(make_player()) for _ in range(4)]
    with ThreadPoolExecutor(3) as pool:
        asked = [in_own_thread(pool, questions.answer, "outlook", it.pk, 0) for it in games[:3]]
        assert [each.result() for each in asked] == [{"outlook": "unknown"}] * 3
    assert questions.answer("hint", games[3].pk, 0)["outlook"] == "unknown"
    assert len(searched) == 1


def test_deals_whose_positions_have_the_same_key_do_not_share_an_answer():
    rules = GolfRules()
    starts = [rules.start(solver.numbered_deal(rules, number)) for number in range(1, 40)]
    lost = starts[0]
    won = next(
        start
        for start in starts
        if start.key == lost.key and solver.verdict(start) is Verdict.WINNABLE
    )
    assert [solver_cache.verdict(lost), solver_cache.verdict(won)] == [
        Verdict.UNWINNABLE,
        Verdict.WINNABLE,
    ]


def test_a_deal_is_solved_once_for_its_page_and_once_for_its_games(monkeypatch):
    calls = []
    for name in ("verdict", "grade"):
        real = getattr(solver, name)
        monkeypatch.setattr(solver, name, lambda *it, real=real: calls.append(real) or real(*it))
    for _ in range(2):
        visitor = Client()
        assert "can be won." in visitor.post("/deal/golf-classic/2/", {"verdict": ""}).text
        assert visitor.post("/deal/golf-classic/2/").status_code == 302
    assert len(calls) == 2


def test_one_networks_deal_pages_leave_threads_for_others(monkeypatch):
    monkeypatch.setattr(parties, "PLACES", 4)
    begun, finish = threading.Event(), threading.Event()

    def slow_verdict(position):
        begun.set()
        finish.wait(60)
        return Verdict.UNKNOWN

    def ask(number, address):
        path = f"/deal/klondike-draw1/{number}/"
        return Client(REMOTE_ADDR=address).post(path, {"verdict": ""}, follow=True).status_code

    monkeypatch.setattr(solver, "verdict", slow_verdict)
    with ThreadPoolExecutor(6) as pool:
        try:
            flood = [in_own_thread(pool, ask, number, "192.0.2.1") for number in range(1, 6)]
            wait_until(lambda: begun.is_set() and sum(each.done() for each in flood) == 3, 20)
            other = in_own_thread(pool, ask, 9, "192.0.2.2")
        finally:
            finish.set()
    assert sorted(each.result() for each in flood) == [200, 200, 429, 429, 429]
    assert other.result() == 200
