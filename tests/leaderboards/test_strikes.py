"""A struck win tells one story, wherever it is shown."""

import pytest

from games import statistics
from leaderboards import rebuilding
from tests.support.boards import begin
from tests.support.games import win
from tests.support.pages import words


@pytest.fixture
def struck(ann):
    game = win(begin(ann))
    rebuilding.set_struck([game], True)
    return game


@pytest.mark.parametrize(
    "path",
    [
        "/",
        "/boards/golf/today/",
        "/boards/golf/calendar/",
        "/players/ann/",
        "/archive/",
        "/games/{}/standing/",
        "/games/{}/replay/",
    ],
)
def test_every_page_that_shows_the_run_says_that_it_was_struck(client, struck, path):
    page = client.get(path.format(struck.pk), follow=True)
    said = words(page).lower()
    assert "struck" in said
    assert "won in 35" not in said
    assert 'class="day won"' not in page.text


def test_it_is_in_no_statistics_or_records_until_it_is_restored(client, ann, struck):
    def wins():
        records = client.get("/players/ann/").context["records"]
        return statistics.summary(ann, struck.deal.rules).won, sum(each.wins for each in records)

    assert wins() == (0, 0)
    rebuilding.set_struck([struck], False)
    assert wins() == (1, 1)


def test_the_chart_of_winning_totals_does_not_mark_it(client, bob, struck):
    win(begin(bob))
    _, marks = client.get("/boards/golf/today/").context["chart"]
    assert [label for label, _ in marks] == ["Par 35"]


def test_its_player_is_told_of_each_ruling_once(client, ann, struck):
    for ruling in (True, False, False, True):
        rebuilding.set_struck([struck], ruling)
    first, restored, again = ann.notices.order_by("pk")
    assert str(first) == str(again)
    assert str(first).startswith("An admin has struck your Golf result for 2 March 2026.")
    assert str(restored) == "An admin has restored your Golf result for 2 March 2026."
    assert client.get(first.url).status_code == 200


def test_a_ruling_on_several_runs_is_one_notice_to_each_player(ann, bob):
    games = [win(begin(ann)), win(begin(bob)), win(begin(ann, "klondike"))]
    rebuilding.set_struck(games, True)
    assert "struck 2 of your results" in str(ann.notices.get())
    assert "struck your Golf result" in str(bob.notices.get())
