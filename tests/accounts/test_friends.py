from functools import partial

import pytest

from accounts import blocks, directory, friend_links, friends, moderation, notices
from accounts.friends import Relation
from accounts.models import FriendRequest, Friendship, Player
from common.errors import ForbiddenError, InvalidError, LimitError, NotFoundError
from tests.support.accounts import at_once, sign_in, sign_up
from tests.support.games import make_player


def inbox(player):
    return [str(notice) for notice in notices.read_latest(player)]


def test_asking_and_accepting_makes_friends_and_tells_each_side(ada, bob):
    assert friends.ask(ada, bob) is friends.ask(ada, bob) is Relation.ASKED
    assert list(friends.requests_to(bob)) == [ada]
    assert inbox(bob) == ["Ada asked to be your friend."]
    friends.accept(bob, ada)
    assert (list(friends.friends_of(ada)), list(friends.friends_of(bob))) == ([bob], [ada])
    assert (inbox(ada), inbox(bob)) == (["Bob is now your friend."], [])


def test_a_player_cannot_accept_their_own_request(ada, bob):
    friends.ask(ada, bob)
    with pytest.raises(NotFoundError):
        friends.accept(ada, bob)


@pytest.mark.django_db(transaction=True)
def test_requests_that_cross_at_the_same_instant_make_one_friendship():
    for _ in range(5):
        one, other = make_player(), make_player()
        answers = at_once(partial(friends.ask, one, other), partial(friends.ask, other, one))
        assert sorted(answers) == [Relation.ASKED, Relation.FRIENDS]
        assert Friendship.objects.filter(blocks.between(one, other)).count() == 2
    assert not FriendRequest.objects.exists()


def test_asking_again_after_a_refusal_does_not_pester(ada, bob):
    friends.ask(ada, bob)
    friends.decline(bob, ada)
    assert friends.relation(ada, bob) is Relation.NONE
    friends.ask(ada, bob)
    assert notices.unread_count(bob) == 0


def test_removing_a_friend_ends_it_for_both(ada, bob):
    friends.befriend(ada, bob)
    friends.remove(bob, ada)
    assert not Friendship.objects.exists()


def test_a_block_parts_two_players_both_ways_until_its_maker_lifts_it(ada, bob):
    friends.befriend(ada, bob)
    friends.block(ada, bob)
    friends.unblock(bob, ada)
    assert friends.relation(ada, bob) is Relation.BLOCKED
    assert friends.relation(bob, ada) is Relation.NONE
    for one, other in [(ada, bob), (bob, ada)]:
        assert not directory.may_see_profile(one, other)
        assert not notices.notify(one, "nudge", other, "/")
        assert inbox(one) == []
        with pytest.raises(ForbiddenError):
            friends.ask(one, other)
    assert directory.search("ad", bob) == []
    friends.unblock(ada, bob)
    assert friends.ask(bob, ada) is Relation.ASKED


def test_oneself_guests_and_the_banned_cannot_be_friends(ada, bob):
    guest = make_player(is_guest=True)
    moderation.ban(bob)
    with pytest.raises(InvalidError):
        friends.ask(ada, ada)
    for one, other in [(ada, guest), (guest, ada), (ada, bob)]:
        with pytest.raises(ForbiddenError):
            friends.ask(one, other)


def test_friends_and_open_requests_are_limited(ada, bob, monkeypatch):
    monkeypatch.setattr(friends, "MOST_FRIENDS", 1)
    monkeypatch.setattr(friends, "MOST_OPEN_REQUESTS", 1)
    friends.befriend(ada, make_player())
    friends.ask(bob, ada)
    with pytest.raises(LimitError, match="requests waiting"):
        friends.ask(bob, make_player())
    with pytest.raises(LimitError, match="most allowed"):
        friends.accept(ada, bob)


def test_five_hundred_friends_are_one_query(ada, django_assert_num_queries):
    others = Player.objects.bulk_create(Player(username=f"f{n}") for n in range(500))
    Friendship.objects.bulk_create(Friendship(player=ada, other=other) for other in others)
    with django_assert_num_queries(1):
        assert set(friends.friend_ids(ada)) == {other.pk for other in others}


def test_players_are_found_by_name_in_any_case(ada):
    emile = make_player("Émile")
    make_player("Adam", is_guest=True)
    assert directory.find_player(" éMILE ") == emile
    assert directory.search("AD") == [ada]
    for text in ("", "%", "_", "a\0", "\ud800", "a" * 5000):
        assert directory.search(text) == []
        with pytest.raises(NotFoundError):
            directory.find_player(text)


def test_a_profile_for_friends_only_is_hidden_from_everyone_else(as_ada, ada, bob):
    assert directory.may_see_profile(None, ada)
    as_ada.post("/accounts/visibility/", {"visibility": "friends"})
    ada.refresh_from_db()
    friends.befriend(ada, bob)
    viewers = [ada, bob, make_player(), None]
    assert [directory.may_see_profile(each, ada) for each in viewers] == [True, True, False, False]


def test_a_notice_is_left_once_for_each_key_and_read_on_the_page(as_ada, ada, bob):
    keys = ["monday", "monday", "tuesday"]
    sent = [notices.notify(ada, "club_joined", bob, "/", key=key, club="<b>&") for key in keys]
    assert sent == [True, False, True]
    assert "Notices, 2 unread" in as_ada.get("/accounts/").text
    assert as_ada.get("/notices/").text.count("<strong>Bob</strong> joined &lt;b&gt;&amp;.") == 2
    assert notices.unread_count(ada) == 0


def test_the_buttons_act_and_return_only_to_our_own_pages(as_ada, ada, bob):
    asked = as_ada.post("/accounts/friend/bob/ask/", {"next": "https://elsewhere.example/"})
    assert (asked.url, friends.relation(ada, bob)) == ("/friends/", Relation.ASKED)
    page = as_ada.post("/accounts/friend/bob/block/", {"next": "/accounts/blocked/"}, follow=True)
    assert "Unblock Bob" in page.text
    assert as_ada.get("/accounts/friend/bob/unblock/").status_code == 405


def test_an_invitation_carries_a_new_player_through_sign_up(client, ada):
    path = friend_links.invite_path(ada)
    assert f"/accounts/signup/?next={path}" in client.get(path).text
    assert sign_up(client, "Cy", next=path).url == path
    assert [friend.username for friend in friends.friends_of(ada)] == ["Cy"]
    assert client.get(path).url == "/friends/"


def test_a_member_must_agree_to_an_invitation(client, ada, bob):
    path = friend_links.invite_path(ada)
    sign_in(client, "Bob")
    assert "Become friends" in client.get(path).text
    assert not friends.are_friends(ada, bob)
    client.post(path)
    assert friends.are_friends(ada, bob)


def test_a_replaced_invitation_stops_working_but_not_the_sign_up(client, as_ada, ada):
    path = friend_links.invite_path(ada)
    as_ada.post("/invite/")
    assert client.get(path).status_code == 404
    assert sign_up(client, "Cy", next=path).status_code == 302
    assert not friends.friends_of(ada)


def test_an_invitation_does_not_get_round_a_block(as_ada, ada, bob):
    friends.block(bob, ada)
    assert as_ada.post(friend_links.invite_path(bob)).status_code == 403


def test_an_invitation_uses_the_sites_address_or_warns_that_it_cannot_travel(as_ada, settings):
    warning = "only on this computer"
    assert warning in as_ada.get("/invite/", headers={"Host": "localhost:8000"}).text
    settings.SITE_URL = "https://cards.example.org"
    page = as_ada.get("/invite/", headers={"Host": "localhost:8000"}).text
    assert "https://cards.example.org/invite/" in page
    assert warning not in page


def press(client, action):
    return client.post(f"/accounts/friend/bob/{action}/", follow=True).text


@pytest.mark.parametrize("action", ["withdraw", "remove"])
def test_a_withdrawn_request_is_called_that_and_leaves_no_notice(as_ada, ada, bob, action):
    friends.ask(ada, bob)
    assert "You have withdrawn your request to Bob." in press(as_ada, action)
    assert (notices.unread_count(bob), inbox(bob)) == (0, [])
    friends.ask(ada, bob)
    assert notices.unread_count(bob) == 1


def test_asking_and_withdrawing_over_and_over_does_not_pester(ada, bob):
    friends.ask(ada, bob)
    inbox(bob)
    friends.withdraw(ada, bob)
    friends.ask(ada, bob)
    assert notices.unread_count(bob) == 0


def test_no_notice_outlives_a_declined_request_or_an_ended_friendship(ada, bob):
    friends.ask(ada, bob)
    friends.decline(bob, ada)
    assert inbox(bob) == []
    friends.befriend(ada, bob)
    friends.remove(ada, bob)
    assert inbox(bob) == []


def test_a_button_on_a_stale_page_says_how_things_stand(as_ada, ada, bob):
    assert "no request is waiting" in press(as_ada, "decline")
    friends.ask(ada, bob)
    assert "/accounts/friend/Bob/withdraw/" in as_ada.get("/friends/").text
    friends.accept(bob, ada)
    assert "You and Bob are now friends." in press(as_ada, "withdraw")
    assert "no longer friends" in press(as_ada, "remove")


def test_a_block_is_not_called_friends_only_and_offers_no_friendship(as_ada, client, ada, bob):
    friends.block(ada, bob)
    client.force_login(bob)
    for page, words in [
        (as_ada.get("/players/Bob/").text, "You have blocked"),
        (as_ada.get("/friends/?q=bob").text, "Unblock"),
        (client.get("/players/Ada/").text, "not open to you"),
    ]:
        assert words in page
        assert "friends only" not in page
        assert "Add friend" not in page
