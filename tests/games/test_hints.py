import asyncio

import pytest

import solver
from engine import GolfRules, KlondikeRules
from games import deals, hints, limits, log
from games.live import open_questions, solver_queue
from games.models import Game
from games.ranked_runs import enter
from games.starting import start_casual
from realtime.broadcast import layer
from realtime.database import in_thread
from solver import Solution, Verdict
from tests.support.games import make_daily, make_deal, make_player, play
from tests.support.server import wait_until
from tests.support.sockets import sit

pytestmark = pytest.mark.django_db(transaction=True)


def numbered(rules, number):
    return start_casual(make_player(), deals.numbered(rules, number))


@pytest.fixture
def unsolved():
    return numbered(KlondikeRules(), 2)


@pytest.fixture
def held_questions(monkeypatch):
    """Questions go to this list instead of to a worker."""
    held = []
    monkeypatch.setattr(
        solver_queue, "enqueue", lambda task, *asked, **_: held.append(asked) or True
    )
    return held


async def test_a_hint_costs_five_once_for_each_position_and_survives_a_reload():
    game = await in_thread(lambda: enter(make_player(), make_daily()))
    async with sit(game) as socket:
        hint = await socket.ask("hint", id="h")
        move = str(game.deal.par_line[0])
        expected = {"outlook": "winnable", "move": move, "hints": 1, "total": 5}
        assert hint == {"type": "hint", "id": "h", "version": 0, **expected}
        await socket.ask("move", move=move, after="h")
        await socket.ask("undo")
        assert (await socket.ask("hint"))["hints"] == 1
    async with sit(game) as socket:
        assert (socket.view["hints"], socket.view["total"]) == (1, 6)
        await socket.ask("resign")
    assert (await Game.objects.aget(pk=game.pk)).total == 6


async def test_following_hints_keeps_to_one_proof_and_wins(unsolved, monkeypatch):
    async with sit(unsolved) as socket:
        await socket.ask("move", move=(await socket.ask("hint"))["move"])
        monkeypatch.delattr(solver, "hint")
        while socket.view["status"] == "playing":
            await socket.ask("move", move=(await socket.ask("hint"))["move"])
        assert socket.view["status"] == "won"


def test_a_lost_position_is_told_how_many_undos_lead_back():
    game = numbered(GolfRules(), 2)
    run = log.replay(play(game, ["d"] * 16)).run
    hint = hints.find_hint(game, run)
    assert hint["outlook"] == "lost"
    outlooks = [solver.verdict(run.position_after(16 - hint["undos"] + step)) for step in (0, 1)]
    assert outlooks == [Verdict.WINNABLE, Verdict.UNWINNABLE]


def test_a_deal_with_no_win_has_no_position_to_go_back_to():
    game = numbered(GolfRules(), 1)
    assert hints.find_hint(game, log.replay(play(game, ["d"])).run)["undos"] is None


def test_a_search_that_runs_out_gives_a_best_guess(unsolved, monkeypatch):
    monkeypatch.setattr(solver, "hint", lambda position: Solution(Verdict.UNKNOWN))
    run = log.replay(unsolved).run
    hint = hints.find_hint(unsolved, run)
    assert hint["outlook"] == "unknown"
    assert hint["move"] in map(str, run.position.legal_moves())


async def test_a_hint_that_is_overtaken_by_a_move_is_stale_and_free(unsolved, held_questions):
    async with sit(unsolved) as socket:
        await socket.post("hint", id="slow")
        await asyncio.to_thread(wait_until, lambda: held_questions)
        assert (await socket.ask("move", move="d"))["version"] == 1
        *_, channel, ticket, _ = held_questions[0]
        answer = {"outlook": "winnable", "move": "d", "line": "d"}
        layer().post(channel, {"type": "question.answered", "ticket": ticket, "answer": answer})
        late = await socket.receive()
        assert (late["id"], late["code"], late["view"]["hints"]) == ("slow", "stale", 0)


async def test_a_hint_that_no_worker_answers_is_busy_and_free(
    unsolved, held_questions, monkeypatch
):
    monkeypatch.setattr(open_questions, "PATIENCE_SECONDS", 0.01)
    async with sit(unsolved) as socket:
        refused = await socket.ask("hint")
        assert (refused["code"], refused["view"]["hints"]) == ("busy", 0)


async def test_a_player_has_only_so_much_solver_time(unsolved, monkeypatch):
    monkeypatch.setattr(limits, "SOLVER_SECONDS", 0)
    async with sit(unsolved) as socket:
        assert (await socket.ask("hint"))["code"] == "limit"


async def test_the_light_and_the_solution_are_for_casual_games_only():
    player = await in_thread(make_player)
    daily = await in_thread(lambda: enter(player, make_daily()))
    casual = await in_thread(lambda: start_casual(player, make_deal(KlondikeRules())))
    async with sit(daily) as socket:
        for question in ("outlook", "solution"):
            assert (await socket.ask(question))["code"] == "illegal"
        assert (await socket.ask("stuck"))["stuck"] is False
    async with sit(casual) as socket:
        assert (await socket.ask("outlook"))["outlook"] == "winnable"
        assert (await socket.ask("solution"))["moves"] == casual.deal.line.split()
    assert (await Game.objects.aget(pk=casual.pk)).practice


async def test_a_hint_is_still_known_by_its_id_after_a_dropped_connection():
    game = await in_thread(lambda: enter(make_player(), make_daily()))
    async with sit(game) as socket:
        await socket.ask("hint", id="h")
    async with sit(game) as socket:
        assert (await socket.ask("move", move="d", after="h"))["version"] == 1
        again = await socket.ask("hint", id="h", version=0)
        assert (again["type"], again["view"]["hints"]) == ("state", 1)
        assert (await socket.ask("hint", id="new", version=0))["code"] == "stale"
