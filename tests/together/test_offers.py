"""What a page offers can be done, and what cannot be done is not offered."""

from datetime import timedelta

import pytest

from accounts import friends
from games import ranked_runs, starting
from leaderboards import rebuilding
from tests.support.games import make_daily, make_player, play, win
from tests.support.pages import words
from tests.support.together import (
    make_challenge,
    make_friends,
    make_lobby,
    make_race,
    own_deal,
    skip_countdown,
    stock_deal,
)
from together import challenges, ghosts, limits, presence, tasks, watching
from together.clubs import membership
from together.races import lobby, referee, state

pytestmark = pytest.mark.django_db


def ended_race(*players):
    race, games = make_race(*players)
    for game in games:
        win(game)
    stock_deal()
    return referee.current(race.pk)


def press_rematch(client, race):
    return client.post(f"/races/{race.pk}/rematch/", follow=True)


def begin_rematch(race, host, rival):
    key = lobby.rematch(host, race.pk).pk
    lobby.rematch(rival, race.pk)
    lobby.set_ready(rival, key, True)
    lobby.start(host, key)
    skip_countdown(key)
    stock_deal()
    return state.find(key)


def test_once_a_rematch_has_been_run_the_button_opens_another(client, players):
    ada, ben, _ = players
    race = ended_race(ada, ben)
    rematch = begin_rematch(race, ada, ben)
    for game in rematch.round.games.all():
        win(game)
    referee.attend(rematch.pk)
    client.force_login(ada)
    page = press_rematch(client, race)
    assert (page.status_code, page.context["race"].phase) == (200, "lobby")
    assert lobby.rematch(ben, race.pk) == page.context["race"]


def test_a_rematch_under_way_leads_its_racers_back_and_others_to_a_new_lobby(client, players):
    ada, ben, cleo = players
    race = ended_race(*players)
    rematch = begin_rematch(race, ada, ben)
    assert lobby.rematch(ada, race.pk) == rematch
    client.force_login(cleo)
    assert press_rematch(client, race).context["race"].host == cleo


def test_a_race_says_that_its_rematch_can_be_joined_only_until_that_starts(players):
    ada, ben, _ = players
    race = ended_race(*players)
    lobby.rematch(ada, race.pk)
    before = state.snapshot(state.find(race.pk))
    begin_rematch(race, ada, ben)
    after = state.snapshot(state.find(race.pk))
    assert (before["rematch_open"], after["rematch_open"]) == (True, False)
    assert after["version"] > before["version"]


def test_a_racer_who_is_shut_out_of_the_rematch_is_told_so_and_not_offered_it(client, players):
    ada, ben, _ = players
    race = ended_race(ada, ben)
    rematch = lobby.rematch(ada, race.pk)
    lobby.rematch(ben, race.pk)
    lobby.remove(ada, rematch.pk, 1)
    client.force_login(ben)
    for page in (client.get(race.get_absolute_url()), press_rematch(client, race)):
        assert page.status_code == 200
        assert "You cannot join the rematch." in words(page)
        assert "/rematch/" not in page.text


def test_a_racer_across_a_block_is_not_offered_for_watching(client, players):
    ada, ben, _ = players
    race, games = make_race(*players, watchable=True)
    win(games[0])
    friends.block(ben, ada)
    client.force_login(ada)
    assert 'data-parted="1 "' in client.get(race.get_absolute_url()).text
    assert [watching.may_watch(ada, game) for game in games[1:]] == [False, True]


def test_a_races_invitation_says_whose_it_is(client, players):
    page = client.get(make_lobby(players[0]).get_absolute_url())
    assert "A live race, hosted by ada" in words(page)
    assert "ada’s Golf race" in page.text.split("</title>")[0]


def test_only_friends_who_could_join_are_offered_an_invitation(client, monkeypatch):
    host, removed, welcome = make_friends(3)
    race = make_lobby(host, removed)
    lobby.remove(host, race.pk, 1)
    for friend in (removed, welcome):
        presence.note_arrival(friend)
    client.force_login(host)
    assert words(client.get(f"/races/{race.pk}/friends/")) == f"{welcome} Invite"
    monkeypatch.setattr(limits, "MOST_RACERS", 1)
    assert words(client.get(f"/races/{race.pk}/friends/")).startswith("This race is full")


def test_an_invitation_goes_with_the_race_that_it_led_to(clock):
    host, friend = make_friends()
    lobby.invite(host, make_lobby(host), friend)
    clock.shift(referee.ABANDONED_KEPT_FOR)
    tasks.referee_races()
    tasks.tidy_up()
    assert not friend.notices.filter(kind="race").exists()


def test_a_club_offers_to_be_joined_only_by_those_who_may(client, players, monkeypatch):
    ada, ben, cleo = players
    club = membership.found(ada, "The Attic", "golf")
    membership.join(ben, club.invite_key)
    membership.remove(ada, club, ben.pk)
    friends.block(ada, cleo)

    def invitation(player):
        client.force_login(player)
        return words(client.get(f"/clubs/join/{club.invite_key}/"))

    assert "Join the club" in invitation(make_player())
    monkeypatch.setattr(limits, "MEMBERS_A_CLUB", 1)
    reasons = {ben: "only by a new link", cleo: "cannot join", make_player(): "is full"}
    for player, reason in reasons.items():
        assert reason in invitation(player)
        assert "Join the club" not in invitation(player)


def test_notices_of_a_club_go_when_their_reader_leaves_it(players):
    ada, ben, _ = players
    club = membership.found(ada, "The Attic", "golf")
    membership.join(ben, club.invite_key)
    assert ada.notices.exists()
    membership.leave(ada, club)
    assert not ada.notices.exists()


def test_a_challenges_result_panel_shows_the_place_and_nothing_of_dailies(client, players):
    ada, ben, _ = players
    challenge = make_challenge(ada)
    win(challenges.enter(ben, challenge))
    run = win(play(challenges.enter(ada, challenge), ["d", "undo"]))
    client.force_login(ada)
    assert f'data-url="/games/{run.pk}/standing/"' in client.get(run.get_absolute_url()).text
    assert words(client.get(f"/games/{run.pk}/standing/")) == "of 2 so far 2nd"


def test_a_challenge_offers_no_rematch_to_one_who_may_make_no_more(client, players, monkeypatch):
    challenge = make_challenge(players[0])
    win(challenges.enter(players[0], challenge))
    client.force_login(players[0])
    assert "/rematch/" in client.get(challenge.get_absolute_url()).text
    monkeypatch.setattr(limits, "CHALLENGES_A_DAY", 1)
    page = client.post(f"/challenges/{challenge.pk}/rematch/", follow=True)
    assert (page.status_code, "/rematch/" in page.text) == (200, False)
    assert "Try again tomorrow" in words(page)


def test_a_challenge_still_to_play_is_not_pushed_off_the_hub_by_later_ones(client, players):
    waiting = make_challenge(players[0])
    for _ in range(8):
        play(challenges.enter(players[0], make_challenge(players[0])), ["resign"])
    client.force_login(players[0])
    assert waiting.get_absolute_url() in client.get("/together/").text


def test_a_struck_win_in_a_contest_is_shown_as_struck(client, players):
    ada, ben, _ = players
    race, challenge = ended_race(ada, ben), make_challenge(ada)
    win(challenges.enter(ada, challenge))
    rebuilding.set_struck(ada.games.all(), True)
    client.force_login(ada)
    hub = words(client.get("/together/"))
    assert (hub.count("Struck"), "Won in" in hub, "1st" in hub) == (2, False, False)
    assert "struck" in words(client.get(challenge.get_absolute_url()))
    rows = client.get(f"/api/races/{race.pk}").json()["racers"]
    assert [(row["struck"], row["place"] is None) for row in rows] == [(True, True), (False, False)]


@pytest.mark.parametrize("viewer", ["visitor", "stranger", "friend"])
def test_the_ghosts_offered_on_a_board_or_a_replay_are_those_that_can_be_raced(
    client, clock, viewer
):
    make_daily()
    player, private, blocker = make_player(), make_player(visibility="friends"), make_player()
    friends.block(blocker, player)
    runs = {
        "public": win(starting.start_daily(make_player(), "golf")),
        "private": win(starting.start_daily(private, "golf")),
        "blocker": win(starting.start_daily(blocker, "golf")),
        "never moved": play(starting.start_daily(make_player(), "golf"), ["resign"]),
    }
    board = f"/boards/golf/{runs['public'].round.day}/"
    clock.shift(timedelta(days=3))
    ranked_runs.settle_closed()
    if viewer == "friend":
        friends.befriend(player, private)
    if viewer != "visitor":
        client.force_login(player)
    also = {"visitor": "blocker", "friend": "private"}.get(viewer)
    for name, run in runs.items():
        link = f"/ghosts/{run.pk}/"
        answers = {
            link in client.get(board).text,
            link in client.get(f"/games/{run.pk}/replay/").text,
            "Deal the cards" in client.get(link).text,
            client.post(link).status_code == 302,
        }
        assert answers == {name in ("public", also)}, name


def test_a_struck_run_is_nobodys_ghost():
    player, friend = make_friends()
    make_daily()
    run = win(starting.start_daily(friend, "golf"))
    rebuilding.set_struck([run], True)
    assert not ghosts.friends_to_chase(player)
    assert not ghosts.offered(starting.start_daily(player, "golf"))


def test_a_friends_next_game_is_watched_only_if_it_may_be(client):
    player, friend = make_friends()
    watching.set_watchable(friend, True)
    casual = play(starting.start_casual(friend, own_deal()), ["d"], ms_each=1)
    client.force_login(player)
    assert client.get(f"/watch/friend/{friend}/").url == f"/watch/{casual.pk}/"
    make_daily()
    play(starting.start_daily(friend, "golf"), ["d"])
    page = client.get(f"/watch/friend/{friend}/", follow=True)
    assert page.status_code == 200
    assert "no game for you to watch" in words(page)
