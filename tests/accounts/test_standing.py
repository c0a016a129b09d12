import pytest
from django.urls import reverse

from accounts import friends, moderation, tasks
from accounts.models import Friendship, Notice, Player
from accounts.signals import player_leaving, rankable_changed
from common import batches
from games import starting
from games.models import Command, Game
from tests.support.accounts import PASSWORD, sign_in, signed_in_as
from tests.support.games import make_daily, make_deal, make_player, win


def test_a_player_can_mark_their_account_as_a_bot(as_ada, bob, heard):
    make_player(is_guest=True)
    changes = heard(rankable_changed)
    as_ada.post("/accounts/bot/", {})
    assert not changes
    for _ in range(2):
        as_ada.post("/accounts/bot/", {"understood": "on"})
    assert [change["player"].is_rankable for change in changes] == [False]
    assert list(Player.objects.rankable()) == [bob]


def test_an_admin_bans_and_unbans_but_never_themselves(
    admin_client, admin_user, as_ada, ada, client, heard, revoked_by
):
    def act(action):
        chosen = {"action": action, "_selected_action": [ada.pk, admin_user.pk]}
        admin_client.post("/admin/accounts/player/", chosen)

    changes = heard(rankable_changed)
    assert revoked_by(lambda: act("ban")) == [(ada.pk, None)]
    assert signed_in_as(as_ada) is None
    assert "is banned" in sign_in(client, "Ada", follow=True).text
    assert admin_client.get(f"/admin/accounts/player/{ada.pk}/change/").status_code == 200
    act("unban")
    sign_in(client, "Ada")
    assert signed_in_as(client) == "Ada"
    assert [change["player"].is_rankable for change in changes] == [False, True]


def test_deleting_takes_the_password_and_leaves_nothing(as_ada, ada, bob, heard, revoked_by):
    make_daily()
    win(starting.start_daily(ada, "golf"))
    friends.befriend(ada, bob)
    leaving = heard(player_leaving)
    assert "not your password" in as_ada.post("/accounts/delete/", {"password": "wrong"}).text
    revoked = revoked_by(lambda: as_ada.post("/accounts/delete/", {"password": PASSWORD}))
    assert (ada.pk, None) in revoked
    assert len(leaving) == 1
    assert list(Player.objects.all()) == [bob]
    assert not any(model.objects.exists() for model in (Game, Command, Friendship, Notice))


def test_a_large_account_is_closed_at_once_and_a_worker_ends_a_deletion_that_was_cut_short(
    ada, bob, monkeypatch
):
    daily = make_daily()
    for player in (ada, bob):
        win(starting.start_daily(player, "golf"))
    deal = make_deal()
    Game.objects.bulk_create(Game(player=ada, deal=deal) for _ in range(2 * batches.ROWS_TOGETHER))
    with monkeypatch.context() as killed:
        killed.setattr(batches, "repeat", lambda step: (step(), 1 / 0))
        with pytest.raises(ZeroDivisionError):
            moderation.delete_account(ada)
    assert ada.games.count() == batches.ROWS_TOGETHER + 1
    assert list(Player.objects.members()) == [bob]
    assert [each.player for each in daily.results.exclude(by_total=None)] == [bob]
    tasks.tidy_up()
    assert list(Player.objects.all()) == [bob]
    assert [game.player for game in Game.objects.all()] == [bob]


@pytest.mark.parametrize(
    "name",
    [
        "account",
        "rename",
        "zone",
        "visibility",
        "bot",
        "delete",
        "export",
        "recovery_code",
        "blocked",
        "notices",
        "invite",
    ],
)
def test_an_accounts_pages_are_for_the_signed_in(as_ada, client, name):
    path = reverse(f"accounts:{name}")
    assert client.get(path).url == f"/accounts/login/?next={path}"
    assert as_ada.get(path).status_code == 200


def test_a_bot_marks_itself_through_the_api(as_ada, ada):
    assert as_ada.patch("/api/me", {"bot": True}, "application/json").json()["bot"]
    ada.refresh_from_db()
    assert not ada.is_rankable
