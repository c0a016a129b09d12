import httpx

from tests.support.bot import Bot


def test_a_move_made_on_one_web_process_appears_on_the_other(cluster):
    first, second = cluster.webs
    bot = Bot(first.url).sign_up()
    game = bot.new_game(game="golf", daily=True)
    with bot.sit(game) as here, bot.sit(game, second.url) as there:
        here.play("d")
        pushed = there.receive()
        assert (pushed["version"], pushed["view"]["waste"]) == (1, here.view["waste"])
        assert "id" not in pushed


def test_a_hint_returns_from_a_separate_worker_through_redis(cluster):
    bot = Bot(cluster.webs[1].url)
    with bot.sit(bot.new_game(game="klondike", deal=2)) as seat:
        hint = seat.send("hint")
        assert hint["outlook"] == "winnable"
        seat.play(hint["move"])


def test_every_part_reports_ready(cluster):
    response = httpx.get(f"{cluster.webs[0].url}/readyz", trust_env=False)
    assert response.json() == {"database": True, "dailies": True, "redis": True}
