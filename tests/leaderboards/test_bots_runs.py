"""A ranked run in which a token does anything is a bot's, and counts for nothing."""

import pytest

from games import ranked_runs
from games.models import Game
from leaderboards import boards, rebuilding
from leaderboards.models import Result
from realtime.database import in_thread
from tests.support.games import make_daily, make_player, play, win
from tests.support.pages import words
from tests.support.sockets import open_socket
from tests.support.together import make_race, places
from tests.support.tokens import make_token

pytestmark = pytest.mark.django_db(transaction=True)


async def by_token(game, kind, **fields):
    secret = await in_thread(lambda: make_token(game.player, "play"))
    async with open_socket(f"/ws/games/{game.pk}/", token=secret) as socket:
        await socket.receive()
        return await socket.ask(kind, **fields)


@pytest.fixture
def run():
    return ranked_runs.enter(make_player("ada"), make_daily())


@pytest.mark.parametrize(("kind", "fields"), [("move", {"move": "d"}), ("hint", {})])
async def test_one_command_by_a_token_unranks_a_run_that_the_player_then_wins(
    client, run, kind, fields
):
    assert (await by_token(run, kind, **fields))["type"] != "error"

    def finish():
        run.refresh_from_db()
        win(play(run, ["undo"] if kind == "move" else []))
        assert rebuilding.rebuild() == 0
        result, ada = Result.objects.get(), run.player
        assert (result.won, result.points, boards.round_board(run.round).size) == (True, 0, 0)
        assert not ada.tallies.exists()
        assert not ada.streaks.filter(best__gt=0).exists()
        client.force_login(ada)
        assert "A program played this run" in words(client.get("/boards/golf/today/"))
        assert "played by a bot" in client.get("/players/ada/").text
        assert "admin" not in words(client.get(f"/games/{run.pk}/standing/"))

    await in_thread(finish)


async def test_a_refused_command_and_one_after_the_end_leave_a_run_ranked(run):
    assert (await by_token(run, "undo"))["code"] == "illegal"
    await in_thread(lambda: win(Game.objects.get()))
    assert (await by_token(run, "resign"))["code"] == "finished"
    await in_thread(rebuilding.rebuild)
    assert await in_thread(lambda: boards.round_board(run.round).size) == 1


def test_a_bots_run_takes_no_place_in_a_race():
    ada, ben = make_player(), make_player()
    race, (bots, bens) = make_race(ada, ben)
    ranked_runs.mark_as_bots(bots)
    win(bots)
    win(bens)
    assert places(race) == {ada: None, ben: 1}
