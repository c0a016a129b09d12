from datetime import timedelta

import pytest

from accounts import friends
from games import starting
from games.live.stopwatch import store_casual
from tests.support.games import make_daily, make_player, play, win
from tests.support.together import make_challenge, make_friends, make_race, own_deal
from together import challenges, watching

pytestmark = pytest.mark.django_db


@pytest.fixture
def pair():
    player, friend = make_friends()
    watching.set_watchable(player, True)
    return player, friend


def casual(player, deal=None):
    return play(starting.start_casual(player, deal or own_deal()), ["d"])


def test_only_friends_watch_and_only_once_they_are_allowed(client):
    player, friend = make_friends()
    game = casual(player)
    assert not watching.may_watch(friend, game)
    client.force_login(player)
    client.post("/watch/allow/", {"watchable": "on"})
    assert watching.may_watch(friend, game)
    assert not watching.may_watch(make_player(), game)


def test_a_casual_replay_of_an_open_daily_is_as_secret_as_the_daily(pair):
    player, friend = pair
    daily = make_daily()
    win(starting.start_daily(player, "golf"))
    assert not watching.may_watch(friend, casual(player, daily.deal))


def test_a_challenge_is_secret_until_ones_own_run_has_ended(pair):
    player, friend = pair
    challenge = make_challenge()
    game = play(challenges.enter(player, challenge), ["d"])
    assert not watching.may_watch(friend, game)
    win(challenges.enter(friend, challenge))
    assert watching.may_watch(friend, game)


def test_an_open_races_tables_are_for_outsiders_and_for_racers_who_have_finished(players):
    ada, ben, outsider = players
    _, games = make_race(ada, ben, watchable=True)
    assert watching.may_watch(outsider, games[0])
    assert not watching.may_watch(ben, games[0])
    win(games[1])
    assert watching.may_watch(ben, games[0])
    friends.block(ben, outsider)
    assert not watching.may_watch(outsider, games[0])


def test_one_racers_leave_does_not_open_a_closed_race_to_their_friends(pair):
    player, friend = pair
    _, games = make_race(player, make_player())
    assert not watching.may_watch(friend, games[0])


def test_the_hub_leads_to_the_game_that_a_friend_last_moved_in(client, clock, pair):
    player, friend = pair
    first = casual(player)
    casual(player)
    clock.shift(timedelta(minutes=1))
    play(first, ["d"])
    client.force_login(friend)
    for page in ("/together/", "/friends/"):
        assert f'aria-label="Watch {player}"' in client.get(page).text
    page = client.get(f"/watch/friend/{player}/", follow=True)
    assert page.redirect_chain == [(f"/watch/{first.pk}/", 302)]
    clock.shift(timedelta(minutes=11))
    assert watching.friends_games(friend) == []


def test_a_casual_game_taken_up_after_a_break_can_be_watched(clock, pair):
    player, friend = pair
    game = play(casual(player), ["d"])
    clock.shift(timedelta(hours=1))
    assert watching.friends_games(friend) == []
    store_casual(game, 0, tables=1)
    assert watching.friends_games(friend) == [game]
