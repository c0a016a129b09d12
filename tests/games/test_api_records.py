"""A player's own games and statistics, as a program reads them."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games import ranked_runs, starting
from games.models import Game, Round
from tests.support.games import make_daily, make_deal, make_player, play, win
from tests.support.tokens import make_token, program

pytestmark = pytest.mark.django_db


@pytest.fixture
def ada():
    return make_player("ada")


@pytest.fixture
def reader(ada):
    return program(make_token(ada, "read"))


def test_pages_of_games_miss_and_repeat_none_while_games_come_and_go(
    ada, reader, django_assert_num_queries
):
    deal, now = make_deal(), timezone.now()
    times = [now - timedelta(microseconds=number // 4) for number in range(11)]  # With ties.
    games = Game.objects.bulk_create(Game(player=ada, deal=deal, created_at=at) for at in times)
    starting.start_casual(make_player(), deal)
    page = reader.get("/api/games?limit=3").json()
    seen = [row["id"] for row in page["rows"]]
    while page["next"]:
        Game.objects.filter(pk=seen[-1]).delete()
        starting.start_casual(ada, deal)
        with django_assert_num_queries(2):  # The token, and the page.
            page = reader.get(page["next"]).json()
        seen += [row["id"] for row in page["rows"]]
    games.sort(key=lambda game: (game.created_at, game.pk), reverse=True)
    assert seen == [str(game.pk) for game in games]


@pytest.mark.parametrize("query", ["cursor=x", "cursor=WzFd.x", "cursor=%00é", "limit=0"])
def test_a_page_that_was_never_offered_is_refused(reader, query):
    assert reader.get(f"/api/games?{query}").json()["code"] == "malformed"


def test_a_record_has_its_line_and_then_its_figures_and_cards(ada, reader):
    game = starting.start_casual(ada, make_deal())
    first = str(game.deal.par_line[0])
    play(game, ["d", "undo", first])
    record = reader.get(f"/api/games/{game.pk}").json()
    assert (record["line"], record["cards"], record["total"]) == ([first], None, None)
    assert [each["move"] or each["action"] for each in record["commands"]] == ["d", "undo", first]
    play(game, game.deal.par_line[1:])
    record = reader.get(f"/api/games/{game.pk}").json()
    assert (record["line"], record["cards"]) == (game.deal.line.split(), game.deal.cards)
    assert (record["won"], record["strokes"], record["total"], record["undos"]) == (True, 36, 38, 1)
    assert reader.get("/api/games").json()["rows"][0].items() < record.items()


def test_a_dailys_cards_wait_for_it_to_close(ada, reader):
    run = win(ranked_runs.enter(ada, make_daily()))
    again = win(starting.start_casual(ada, run.deal))
    for cards in (None, run.deal.cards):
        for game in (run, again):
            assert reader.get(f"/api/games/{game.pk}").json()["cards"] == cards
        Round.objects.update(closes_at=timezone.now())


def test_statistics_count_each_rule_set_apart(ada, reader):
    won = win(starting.start_casual(ada, make_deal()))
    play(starting.start_casual(ada, make_deal()), ["d", "resign"])
    classic, *others = reader.get("/api/statistics").json()["rows"]
    figures = {"played": 2, "won": 1, "streak": 0, "best_streak": 1, "best_ms": won.ms}
    assert classic == {"rules": {"game": "golf", "wrap": False}, **figures}
    assert [each["played"] for each in others] == [0] * 5
