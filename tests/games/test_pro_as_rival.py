import pytest

from engine import format_deal, format_line
from games import ranked_runs
from games.models import Deal
from leaderboards import sharing
from tests.support.games import make_daily, make_player, play, win
from tests.support.pages import words
from tests.support.together import make_challenge
from together import challenges

pytestmark = pytest.mark.django_db

PAR, PRO = 35, 38


@pytest.fixture
def daily():
    """The open Golf deal, with a deck whose third card lets the same chain begin."""
    daily = make_daily()
    cards = list(daily.deal.deck)
    ace = next(at for at in range(36, 52) if cards[at][0] == "A")
    cards[38], cards[ace] = cards[ace], cards[38]
    line = "d d d " + format_line(daily.deal.par_line)
    Deal.objects.filter(round=daily).update(cards=format_deal(cards), pro_line=line)
    daily.refresh_from_db()
    assert daily.deal.rules.start(daily.deal.deck).is_won_by(daily.deal.pro_moves)
    return daily


@pytest.fixture
def ann(client):
    player = make_player("ann")
    client.force_login(player)
    return player


def win_in(total, player, daily):
    first = daily.deal.par_line[0]
    return win(play(ranked_runs.enter(player, daily), [first, "undo"] * (total - PAR)))


def in_order(text, *parts):
    places = [text.index(part) for part in parts]
    return places == sorted(places)


def test_the_pro_is_on_the_board_before_anyone_has_played(client, daily):
    assert "Pro 38 · Par 35" in words(client.get("/"))
    for path in ("/", "/boards/golf/today/"):
        page = words(client.get(path))
        assert "Par 35" in page
        assert "The pro Program 38 +3" in page
        assert "Nobody has finished yet" in page


def test_the_pro_stands_by_its_total_and_takes_no_rank(client, daily):
    for name, total in {"ahead": 36, "level": PRO, "behind": 39}.items():
        win_in(total, make_player(name), daily)
    play(ranked_runs.enter(make_player("quit"), daily), ["resign"])
    page = words(client.get("/boards/golf/today/"))
    assert in_order(page, "ahead 36", "level 38", "Not ranked The pro", "behind 39", "quit 35")
    board = client.get("/api/leaderboards/golf/today").json()
    assert (board["pro"], board["players"]) == (PRO, 4)
    assert [row["rank"] for row in board["rows"]] == [1, 2, 3, 4]
    for view in ("order=time", "q=ahead"):
        assert "Program" not in words(client.get(f"/boards/golf/today/?{view}"))


@pytest.mark.parametrize(
    ("total", "verdict"),
    [(35, "Beat the pro by 3"), (38, "Level with the pro"), (39, "1 behind the pro")],
)
def test_a_win_is_set_against_the_pro_at_home_and_when_shared(client, daily, ann, total, verdict):
    result = win_in(total, ann, daily).result
    assert verdict in words(client.get("/"))
    assert f"{verdict} · Pro 38 · Par 35" in sharing.text(result, "https://example.org")
    assert verdict in words(client.get(sharing.path_of(result)))


def test_the_table_and_the_api_give_the_pros_total_and_none_of_its_line(client, daily, ann):
    game = ranked_runs.enter(ann, daily)
    table = client.get(game.get_absolute_url())
    assert "Pro / par 38 / 35" in words(table)
    answers = [client.get(f"/api/{path}") for path in (f"games/{game.pk}", "dailies/golf/today")]
    assert [answer.json()["pro"] for answer in answers] == [PRO, PRO]
    assert not any(daily.deal.pro_line[:20] in each.text for each in (table, *answers))


def test_a_day_that_the_pro_never_played_shows_par_alone(client, ann):
    game = win(ranked_runs.enter(ann, make_daily()))
    for path in ("dailies", "leaderboards"):
        assert client.get(f"/api/{path}/golf/today").json()["pro"] is None
    for path in ("/", "/boards/golf/today/", game.get_absolute_url()):
        assert " pro " not in words(client.get(path)).lower()
    assert client.get(f"/games/{game.pk}/pro/").status_code == 404
    assert race_the_pro(client, game).status_code == 404


def test_the_pro_is_watched_only_once_ones_own_run_has_ended(client, daily, ann):
    game, path = play(ranked_runs.enter(ann, daily), ["d"]), f"/pro/golf/{daily.day}/"
    ways = [way + query for way in (path, f"/games/{game.pk}/pro/") for query in ("", "?frames")]
    assert all(400 <= client.get(way).status_code < 500 for way in ways)
    assert path not in client.get("/boards/golf/today/").text
    play(game, ["resign"])
    assert [client.get(way).status_code for way in ways] == [200] * 4
    assert path in client.get("/boards/golf/today/").text
    frames = client.get(path + "?frames").json()["frames"]
    assert [frame["move"] for frame in frames[1:]] == daily.deal.pro_line.split()
    client.logout()
    assert path not in client.get("/boards/golf/today/").text


def race_the_pro(client, game):
    return client.post(f"/api/games/{game.pk}/ghost", {"run": "pro"}, "application/json")


def test_the_pros_ghost_shows_no_card_nor_when_it_draws(client, daily, ann):
    game = ranked_runs.enter(ann, daily)
    assert client.get(f"/api/games/{game.pk}/ghosts").json()["pro"] == PRO
    ghost = race_the_pro(client, game).json()["ghost"]
    assert ghost.keys() == {"name", "won", "ms", "marks"}
    assert (ghost["name"], ghost["won"], ghost["ms"]) == ("The pro", True, 114_000)
    marks = ghost["marks"]
    assert [marks[0], marks[12], marks[-1]] == [[0, 35, 0], [36, 26, 12], [114, 0, PRO]]
    assert [left for _, left, _ in marks[:5]] == [35, 35, 34, 33, 32]  # It began with three draws.


def test_a_contest_shows_the_pro_but_has_no_ghost(client, ann):
    challenge = make_challenge()
    assert "The pro Program 35" in words(client.get(challenge.get_absolute_url()))
    assert race_the_pro(client, challenges.enter(ann, challenge)).status_code == 404
