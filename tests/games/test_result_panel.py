import pytest

from games import log, ranked_runs
from games.models import Game
from tests.support.games import make_daily, make_player, play, win

pytestmark = pytest.mark.django_db

RAN_OUT = "Time ran out before you finished."


@pytest.fixture
def run(client):
    client.force_login(make_player())
    make_daily()
    started = client.post("/api/games", {"game": "golf", "daily": True}, "application/json")
    ranked_runs.start_clock(game := Game.objects.get(pk=started.json()["id"]))
    return game


def shown_and_folded(client, game):
    panel = client.get(f"/play/{game.pk}/").text.partition('<dialog id="result"')[2]
    shown, _, folded = panel.partition("</dialog>")[0].partition("<details>")
    return shown, folded


def test_a_won_daily_folds_its_review_away(client, run):
    win(run)
    shown, folded = shown_and_folded(client, run)
    assert ("review-link" in shown, "review-link" in folded) == (False, True)


def test_a_lost_daily_offers_its_review_at_once(client, run):
    log.resign(run)
    shown, folded = shown_and_folded(client, run)
    assert ("review-link" in shown, "review-link" in folded) == (True, False)
    assert RAN_OUT not in shown


def test_a_run_left_open_says_why_it_ended(client, run):
    play(run, ["d"])
    ranked_runs.settle(run.round)
    assert RAN_OUT in shown_and_folded(client, run)[0]
