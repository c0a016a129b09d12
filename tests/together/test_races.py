from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import pytest
from django.db import connection

from accounts import friends, moderation
from common.errors import FinishedError, ForbiddenError, LimitError, NotFoundError, RefusedError
from engine import Action, Entry
from games import log, ranked_runs
from games.models import Deal, Game
from tests.support.games import make_player, play, win
from tests.support.pages import words
from tests.support.together import make_friends, make_lobby, make_race, places, stock_deal
from together import limits, presence, tasks
from together.models import Phase, Race
from together.races import lobby, referee, state

pytestmark = pytest.mark.django_db


def at_once(function, items):
    """What the function returns or raises for each item, all begun at the same moment."""
    barrier = Barrier(len(items))

    def run(item):
        barrier.wait()
        try:
            return function(item)
        except RefusedError as error:
            return error
        finally:
            connection.close()

    with ThreadPoolExecutor(len(items)) as pool:
        return list(pool.map(run, items))


def test_the_host_starts_once_all_are_ready_and_all_share_one_start(players):
    ada, ben, cleo = players
    key = make_lobby(ada).pk
    with pytest.raises(RefusedError, match="at least two"):
        lobby.start(ada, key)
    for player in (ben, cleo):
        lobby.join(player, key)
    lobby.set_ready(ben, key, True)
    with pytest.raises(RefusedError, match="waiting for cleo"):
        lobby.start(ada, key)
    lobby.set_ready(cleo, key, True)
    with pytest.raises(ForbiddenError):
        lobby.start(ben, key)
    lobby.start(ada, key)
    round_ = state.find(key).round
    assert [game.started_at for game in round_.games.all()] == [round_.opens_at] * 3
    assert not round_.hints_allowed
    with pytest.raises(RefusedError, match="not opened"):
        ranked_runs.start_clock(round_.games.first())
    with pytest.raises(FinishedError, match="already started"):
        lobby.join(make_player(), key)


def test_a_ninth_player_is_told_that_the_race_is_full(client):
    race = make_lobby(*(make_player() for _ in range(8)))
    client.force_login(make_player())
    refusal = client.post(f"/api/races/{race.pk}/join").json()
    assert refusal == {"code": "limit", "message": "This race is full: it has 8 players."}
    assert "This race is full" in words(client.post(race.get_absolute_url(), follow=True))


@pytest.mark.django_db(transaction=True)
def test_of_three_who_take_the_last_seat_at_once_one_gets_it(players):
    race = make_lobby(*(make_player() for _ in range(7)))
    answers = at_once(lambda player: lobby.join(player, race.pk), players)
    assert sum(isinstance(answer, LimitError) for answer in answers) == 2
    assert race.racers.count() == 8


def test_the_first_to_clear_the_table_wins_whatever_their_total(players):
    ada, ben, cleo = players
    race, games = make_race(*players)
    play(games[1], ["d", "undo", *race.deal.par_line], ms_each=10)
    win(games[0], ms_each=100)
    assert referee.current(race.pk).phase is Phase.RACING
    assert places(race) == {ada: 2, ben: 1, cleo: None}
    play(games[2], ["resign"])
    race = referee.current(race.pk)
    assert places(race) == {ada: 2, ben: 1, cleo: 3}
    assert (race.phase, race.round.closed, race.round.settled) == (Phase.OVER, True, True)


@pytest.mark.django_db(transaction=True)
def test_two_finishes_at_the_same_instant_give_one_order_that_never_changes(players):
    race, games = make_race(*players)
    *opening, last = (Entry(Action.MOVE, 5000, str(move)) for move in race.deal.par_line)
    for game in games:
        log.extend(game, opening)

    def finish(game):
        log.extend(game, [last])
        return places(race)

    seen = at_once(finish, games[:2])
    assert [game.ms for game in games[:2]] == [5000, 5000]
    final = places(race)
    assert {final[players[0]], final[players[1]]} == {1, 2}
    assert all(place in (None, final[player]) for each in seen for player, place in each.items())


def test_a_finish_that_is_stored_late_does_not_take_a_place_already_given(players):
    ada, ben, _ = players
    race, games = make_race(ada, ben)
    win(games[0], ms_each=100)
    referee.attend(race.pk)
    win(games[1], ms_each=99)
    referee.attend(race.pk)
    assert places(race) == {ada: 1, ben: 2}


@pytest.mark.django_db(transaction=True)
def test_a_race_ends_by_itself_at_its_time_limit(clock, players):
    ada, ben, cleo = players
    race, games = make_race(*players, minutes=5)
    play(games[1], race.deal.par_line[:10])
    clock.shift(timedelta(minutes=4))
    tasks.referee_races()
    assert state.find(race.pk).phase is Phase.RACING
    clock.shift(timedelta(minutes=1))
    tasks.referee_races()
    assert state.find(race.pk).phase is Phase.OVER
    assert places(race) == {ben: 1, ada: 2, cleo: 2}
    last_move = log.entries(games[1])[-2].ms
    assert set(Game.objects.values_list("status", "ms")) == {
        ("resigned", 0),
        ("resigned", last_move),
    }


def test_giving_up_never_beats_playing_on_and_equal_cards_share_a_place(client, players):
    ada, ben, cleo = players
    race, games = make_race(*players)
    play(games[0], ["resign"])
    play(games[1], ["d", "d", "resign"])
    play(games[2], ["d", "undo", "d", "d", "resign"])
    referee.attend(race.pk)
    assert places(race) == {ada: 1, ben: 1, cleo: 1}
    client.force_login(ada)
    assert "Tied 1st" in words(client.get("/together/"))


def test_after_the_winner_the_rest_are_placed_by_their_fewest_cards_alone(players):
    ada, ben, cleo = players
    race, games = make_race(*players, dan := make_player())
    first = race.deal.par_line[0]
    play(games[0], ["resign"])
    play(games[1], [first, "resign"])
    play(games[2], [first, "undo", "d", "d", "resign"])
    win(games[3])
    referee.attend(race.pk)
    assert places(race) == {dan: 1, ben: 2, cleo: 2, ada: 4}


def test_a_host_who_leaves_is_replaced_and_an_empty_lobby_closes(players):
    ada, ben, cleo = players
    key = make_lobby(*players).pk
    lobby.leave(ada, key)
    assert state.find(key).host == ben
    for player in (ben, cleo):
        lobby.leave(player, key)
    with pytest.raises(FinishedError):
        lobby.join(ada, key)


def test_a_host_who_goes_quiet_is_replaced_by_one_who_is_present_and_not_waited_for(clock, players):
    ada, ben, cleo = players
    race = make_lobby(*players)
    present = [lobby.seat_of(each, race).pk for each in (ben, cleo)]
    for seconds, host in ((20, ada), (30, ben)):
        clock.shift(seconds)
        referee.note_present(present)
        assert referee.current(race.pk).host == host
        assert not referee.due(Race.objects.all()).exists()
    lobby.set_ready(cleo, race.pk, True)
    lobby.start(ben, race.pk)
    assert set(places(race)) == {ben, cleo}


def test_a_lobby_that_never_starts_is_closed_and_its_deal_is_dealt_again(clock, players):
    race = make_lobby(players[0])
    clock.shift(referee.LOBBY_OPEN_FOR)
    assert referee.current(race.pk).phase is Phase.ABANDONED
    clock.shift(referee.ABANDONED_KEPT_FOR)
    tasks.tidy_up()
    assert not Race.objects.exists()
    assert Deal.objects.get().pool == "secret"


def test_a_player_whom_the_host_removes_cannot_come_back(players):
    ada, ben, _ = players
    race = make_lobby(ada, ben)
    with pytest.raises(ForbiddenError):
        lobby.remove(ben, race.pk, 0)
    with pytest.raises(NotFoundError):
        lobby.remove(ada, race.pk, 0)
    lobby.remove(ada, race.pk, 1)
    with pytest.raises(ForbiddenError):
        lobby.join(ben, race.pk)


def test_friends_who_are_online_are_offered_and_invited_once(client, clock):
    host, gone, online = make_friends(3)
    presence.note_arrival(gone)
    clock.shift(presence.ONLINE_FOR)
    presence.note_arrival(online)
    path = f"/races/{make_lobby(host).pk}/friends/"
    client.force_login(host)
    offered = client.get(path)
    assert words(offered) == f"{online} Invite"
    assert f'aria-label="Invite {online}"' in offered.text
    for _ in range(2):
        assert "Invited" in words(client.post(path, {"player": online.username}))
    assert str(online.notices.get(kind="race")) == f"{host} invites you to a Golf race."


def test_a_blocked_player_can_neither_invite_nor_join_the_one_who_blocked_them():
    blocker, blocked, host = make_friends(3)
    friends.block(blocker, blocked)
    own = make_lobby(blocked)
    with pytest.raises(ForbiddenError):
        lobby.invite(blocked, own, blocker)
    shared = make_lobby(host, blocker)
    with pytest.raises(ForbiddenError):
        lobby.join(blocked, shared.pk)
    with pytest.raises(ForbiddenError):
        lobby.invite(host, shared, blocked)
    assert not blocker.notices.filter(kind="race").exists()


def test_a_rematch_gathers_the_racers_in_one_new_lobby(players):
    ada, ben, _ = players
    race, games = make_race(ada, ben, minutes=5)
    with pytest.raises(ForbiddenError):
        lobby.rematch(ben, race.pk)
    for game in games:
        win(game)
    stock_deal()
    rematch = lobby.rematch(ben, race.pk)
    assert lobby.rematch(ada, race.pk) == rematch
    assert (rematch.host, rematch.minutes, set(places(rematch))) == (ben, 5, {ada, ben})


def test_leaving_a_lobby_does_not_give_back_one_of_the_days_races(monkeypatch, players):
    monkeypatch.setattr(limits, "RACES_A_DAY", 1)
    lobby.leave(players[0], make_lobby(players[0]).pk)
    with pytest.raises(LimitError):
        make_lobby(players[0])


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("remove", [moderation.ban, moderation.delete_account])
def test_races_go_on_without_a_player_who_is_banned_or_deleted(players, remove):
    ada, ben, cleo = players
    waiting = make_lobby(ada, cleo)
    race, games = make_race(ada, ben)
    win(games[1])
    remove(ada)
    assert state.find(waiting.pk).host == cleo
    ended = state.snapshot(state.find(race.pk))
    assert ended["phase"] == "over"
    assert [(row["player"], row["place"]) for row in ended["racers"]] == [("ben", 1)]


def test_the_races_link_takes_a_racer_back_to_their_table(client, players):
    race, games = make_race(*players)
    client.force_login(players[1])
    assert client.get(race.get_absolute_url()).url == games[1].get_absolute_url()
