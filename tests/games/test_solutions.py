import pytest

from engine import Action, Entry, GolfRules
from games import deals, log, questions
from games.starting import start_casual
from games.statistics import played_and_won, summary
from realtime.database import in_thread
from tests.support.games import make_deal, make_player, play, win
from tests.support.sockets import sit

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def game():
    return start_casual(make_player(), make_deal())


async def watch_solution(game):
    async with sit(game) as socket:
        moves = (await socket.ask("solution"))["moves"]
    await in_thread(play, game, moves)


async def test_a_solution_erases_no_loss_and_mends_no_streak(game):
    player = game.player
    await in_thread(play, game, game.deal.par_line[:1])
    await in_thread(lambda: win(start_casual(player, make_deal()), ms_each=9000))
    before = await in_thread(summary, player, GolfRules())
    await watch_solution(game)
    assert game.status == "won"
    assert await in_thread(summary, player, GolfRules()) == before
    assert before[:3] == (2, 1, 1)
    assert (await in_thread(played_and_won, player))["golf-classic"][:2] == (2, 1)


async def test_a_solution_seen_before_any_move_counts_for_nothing(game):
    await watch_solution(game)
    assert (await in_thread(lambda: summary(game.player, GolfRules()))).played == 0


async def test_every_table_is_told_that_the_solution_was_shown(game):
    async with sit(game) as asking, sit(game) as other:
        assert not other.view["solution_shown"]
        await asking.ask("solution")
        assert (await other.receive())["view"]["solution_shown"]


async def test_a_solution_that_a_move_overtakes_marks_nothing(game, monkeypatch):
    solution = questions.QUESTIONS["solution"]

    def overtaken(game, run):
        answer = solution.answer(game, run)
        log.extend(game, [Entry(Action.MOVE, 1, "d")])
        return answer

    monkeypatch.setitem(questions.QUESTIONS, "solution", solution._replace(answer=overtaken))
    async with sit(game) as socket:
        assert (await socket.ask("solution")).get("code") == "stale"
    await game.arefresh_from_db()
    assert not game.practice


async def test_a_lost_hint_says_what_going_back_will_cost():
    game = await in_thread(lambda: start_casual(make_player(), deals.numbered(GolfRules(), 2)))
    await in_thread(play, game, ["d"] * 16)
    async with sit(game) as socket:
        hint = await socket.ask("hint")
        for _ in range(hint["undos"]):
            await socket.ask("undo")
        assert socket.view["total"] - hint["total"] == hint["undos_cost"] > 0
