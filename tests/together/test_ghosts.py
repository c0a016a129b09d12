import json
import re
from datetime import timedelta

import pytest

from accounts import friends
from engine import DECK
from games import ranked_runs, starting
from games.models import Game
from tests.support.games import make_daily, make_player, play, win
from tests.support.pages import words
from tests.support.together import make_friends, make_race
from together import ghosts

pytestmark = pytest.mark.django_db


def turn_on(client, game, run):
    body = {"run": str(getattr(run, "pk", run))}
    return client.post(f"/api/games/{game.pk}/ghost", body, content_type="application/json")


def daily_run(player):
    make_daily()
    return starting.start_daily(player, "golf")


def test_a_friends_ghost_is_off_until_asked_for_and_is_progress_only(client):
    player, friend = make_friends()
    run = daily_run(friend)
    play(run, ["d", "undo", *run.deal.par_line])
    game = daily_run(player)
    client.force_login(player)
    path = f"/api/games/{game.pk}/ghost"
    answers = [
        client.get(path),
        client.get(path + "s"),
        turn_on(client, game, run),
        client.get(path),
    ]
    before, offered, _, after = (answer.json() for answer in answers)
    assert before == {"ghost": None}
    assert (offered["par"], [each["player"] for each in offered["runs"]]) == (False, [str(friend)])
    marks = [mark[1:] for mark in after["ghost"]["marks"]]
    assert marks[:4] == [[35, 0], [35, 1], [35, 1], [34, 2]]
    assert marks[-1] == [0, 36]
    sent = json.dumps([each.json() for each in answers]) + words(client.get(f"/play/{game.pk}/"))
    assert not set(re.findall(r"\w+", sent)) & set(DECK)
    client.delete(path)
    assert client.get(path).json() == {"ghost": None}


def test_a_daily_has_no_ghost_of_par_of_a_stranger_or_of_an_unfinished_run(client):
    player, friend = make_friends()
    game = daily_run(player)
    client.force_login(player)
    for run in ("par", win(daily_run(make_player())), play(daily_run(friend), ["d"])):
        assert turn_on(client, game, run).status_code == 404


def test_a_race_has_no_ghosts():
    _, games = make_race(*make_friends())
    win(games[0])
    assert not ghosts.offered(games[1])
    assert not ghosts.has_par(games[1])


def test_a_block_ends_a_ghost():
    player, friend = make_friends()
    game = ghosts.start_against(player, win(daily_run(friend)).pk)
    assert (game.mode, ghosts.pace_for(game)["name"]) == ("daily", str(friend))
    friends.block(friend, player)
    assert ghosts.pace_for(game) is None


def test_in_the_archive_one_races_any_run_ones_own_or_par(client, clock, players):
    ada, ben, _ = players
    theirs, own = win(daily_run(ben)), win(daily_run(ada), ms_each=500)
    private = win(daily_run(make_player(visibility="friends")))
    clock.shift(timedelta(days=3))
    ranked_runs.settle_closed()
    client.force_login(ada)
    table = client.post(f"/ghosts/{theirs.pk}/").url
    game = Game.objects.get(round=None)
    assert table == game.get_absolute_url()
    assert ghosts.pace_for(game)["name"] == "ben"
    assert turn_on(client, game, own).json()["ghost"]["name"] == "Your ghost"
    assert turn_on(client, game, "par").json()["ghost"]["ms"] == 35 * ghosts.PAR_MS_A_MOVE
    assert turn_on(client, game, private).status_code == 404
    assert ghosts.offered(game, "BE") == [theirs]


def test_a_ghost_that_is_refused_leaves_no_game_behind(client, players):
    run = win(daily_run(players[1]))
    client.force_login(players[0])
    assert client.post(f"/ghosts/{run.pk}/").status_code == 404
    assert not players[0].games.exists()


def test_the_hub_offers_friends_ghosts_until_ones_own_run_has_ended():
    player, friend = make_friends()
    run = win(daily_run(friend))
    assert ghosts.friends_to_chase(player) == [run]
    win(daily_run(player))
    assert ghosts.friends_to_chase(player) == []
