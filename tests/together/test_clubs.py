import json
from datetime import timedelta

import pytest

from accounts import friends, moderation
from common import exports
from common.errors import ForbiddenError, InvalidError, LimitError, NotFoundError
from engine import Outcome
from games import ranked_runs, starting
from tests.support.bot import PASSWORD
from tests.support.games import make_daily, make_player, play, win
from tests.support.pages import queries, words
from tests.support.together import make_challenge, make_race
from together import limits, tasks
from together.clubs import membership, scoring, seasons
from together.models import Club

pytestmark = pytest.mark.django_db


@pytest.fixture
def club(players):
    club = membership.found(players[0], "The  Attic ", "golf")
    for player in players[1:]:
        membership.join(player, club.invite_key)
    return club


def daily_run(player):
    make_daily()
    return starting.start_daily(player, "golf")


def fresh(club):
    return Club.objects.get(pk=club.pk)


def test_a_newcomer_joins_by_the_link_through_sign_up(client, club):
    link = f"/clubs/join/{club.invite_key}/"
    assert "The Attic" in words(client.get(link))
    form = {"username": "newcomer", "password1": PASSWORD, "password2": PASSWORD}
    landed = client.post(client.post(link).url, form, follow=True)
    assert landed.redirect_chain[-1][0] == club.get_absolute_url()
    assert club.members.count() == 4


@pytest.mark.parametrize("page", ["", "seasons/", "members/"])
def test_to_an_outsider_a_club_does_not_exist(client, club, page):
    client.force_login(make_player())
    assert client.get(club.get_absolute_url() + page).status_code == 404


def test_only_the_owner_sees_the_link_renews_it_and_removes_members(client, club, players):
    ada, ben, cleo = players
    path = f"/clubs/{club.pk}/members/"
    client.force_login(ben)
    for action in ("renew", "remove", "rename"):
        page = client.post(path, {"action": action, "name": "cleo"}, follow=True)
        assert "Only the club's owner" in words(page)
        assert club.invite_key not in page.text
    client.force_login(ada)
    client.post(path, {"action": "remove", "name": "cleo"})
    with pytest.raises(ForbiddenError):
        membership.join(cleo, club.invite_key)
    client.post(path, {"action": "renew"})
    with pytest.raises(NotFoundError):
        membership.join(make_player(), club.invite_key)
    assert membership.join(cleo, fresh(club).invite_key) == club


def test_a_blocked_player_cannot_join_the_blockers_club(club, players):
    friends.block(players[1], blocked := make_player())
    with pytest.raises(ForbiddenError):
        membership.join(blocked, club.invite_key)


def test_clubs_and_memberships_are_limited(monkeypatch, club, players):
    monkeypatch.setattr(limits, "MEMBERS_A_CLUB", 3)
    monkeypatch.setattr(limits, "CLUBS_A_PLAYER", 1)
    with pytest.raises(LimitError, match="full"):
        membership.join(make_player(), club.invite_key)
    with pytest.raises(LimitError, match="Leave one"):
        membership.found(players[1], "Another", "golf")


@pytest.mark.parametrize("name", ["", " ", "x" * 41, "a\0b", "\u202egnirts", "\u200d"])
def test_a_name_must_be_readable(players, name):
    with pytest.raises(InvalidError):
        membership.found(players[0], name, "golf")


def test_a_name_stays_text(client, club, players):
    membership.rename(players[0], club, "<b>Bold</b>")
    client.force_login(players[0])
    assert "<b>Bold" not in client.get(club.get_absolute_url()).text


@pytest.mark.parametrize("how", ["leave", "ban", "delete_account"])
def test_an_owner_who_goes_is_followed_by_the_longest_member(club, players, how):
    ada, ben, cleo = players
    membership.leave(ada, club) if how == "leave" else getattr(moderation, how)(ada)
    assert fresh(club).owner == ben
    assert set(membership.members_of(club)) == {ben, cleo}


def test_a_sole_owners_club_waits_out_a_ban_and_goes_with_their_account(players):
    club = membership.found(ada := players[0], "Solo", "golf")
    moderation.ban(ada)
    with pytest.raises(NotFoundError):
        membership.join(players[1], club.invite_key)
    moderation.unban(ada)
    assert fresh(club).owner == ada
    moderation.delete_account(ada)
    assert not Club.objects.exists()


def test_the_days_page_has_the_members_board_and_streaks_in_a_fixed_number_of_queries(
    client, club, players
):
    win(daily_run(players[1]))
    win(daily_run(make_player("outsider")))
    client.force_login(players[0])
    page = words(client.get(club.get_absolute_url()))
    assert "1 ben 35 par" in page
    assert "ben best 1 now 1" in page
    assert "outsider" not in page
    paths = [club.get_absolute_url() + each for each in ("", "seasons/", "members/")]
    few = [queries(client, path) for path in paths]
    for player in (make_player(), make_player()):
        membership.join(player, club.invite_key)
        win(daily_run(player))
    assert [queries(client, path) for path in paths] == few


def test_the_worst_win_beats_resigning_which_beats_missing():
    def hole(won, total):
        return scoring.score_hole(Outcome(won, total, total, 0, 0, 0, 0, None), 40, True).over_par

    assert [hole(True, 38), hole(True, 47), hole(True, 500), hole(False, 3)] == [-2, 7, 40, 45]
    assert scoring.score_hole(None, 40, closed=True) == ("missed", 50)
    assert scoring.score_hole(None, 40, closed=False) == ("open", 0)


def test_a_season_is_nine_dailies_and_its_winner_is_kept(client, clock, club, players):
    ada, ben, _ = players
    for day in range(9):
        if day != 4:  # The server was off, so nobody is marked down.
            win(daily_run(ben))
            if day == 0:
                play(daily_run(ada), ["d", "resign"])
            elif day != 1:
                play(run := daily_run(ada), ["d", "undo", *run.deal.par_line])
        clock.shift(timedelta(days=1))
    assert not seasons.winners(club)
    clock.shift(timedelta(days=1))
    ranked_runs.settle_closed()
    membership.join(make_player(), club.invite_key)
    membership.leave(ben, club)
    tasks.tidy_up()
    card = seasons.scorecard(fresh(club), 1)
    assert card.final
    assert [(each.rank, each.player, each.score) for each in card.cards] == [
        (1, ben, 0),
        (2, ada, 40 + 45 + 6 * 3),
    ]
    client.force_login(ada)
    page = words(client.get(f"/clubs/{club.pk}/seasons/"))
    assert "Season 2" in page
    assert "Past winners ben Season 1 E" in page
    assert "+40, Resigned +45, Missed +3" in words(client.get(f"/clubs/{club.pk}/seasons/1/"))
    assert client.get(f"/clubs/{club.pk}/seasons/3/").status_code == 404


def test_a_tie_shares_the_title_and_a_season_that_nobody_played_has_no_winner(clock, club, players):
    for player in players[:2]:
        win(daily_run(player))
    clock.shift(timedelta(days=20))
    tasks.tidy_up()
    assert fresh(club).season == 1  # Not until its dailies are settled.
    ranked_runs.settle_closed()
    tasks.tidy_up()
    assert fresh(club).season == 3
    assert [(each.season, each.player) for each in seasons.winners(club)] == [
        (1, player) for player in players[:2]
    ]


def test_the_export_holds_ones_clubs_races_and_challenges_and_no_invitation(club, players):
    race, _ = make_race(*players)
    challenge = make_challenge(players[0])
    text = "".join(exports.as_json(players[0]))
    share = json.loads(text)["together"]
    assert [each["name"] for each in share["clubs"]] == ["The Attic"]
    assert [each["race"] for each in share["races"]] == [race.pk]
    assert [each["id"] for each in share["challenges"]] == [challenge.pk]
    assert club.invite_key not in text


def test_the_home_page_leads_with_todays_games_and_asks_nothing_about_company(
    client, club, players
):
    for solitaire in ("golf", "klondike"):
        make_daily(solitaire)
    client.force_login(players[0])
    main = client.get("/").text.partition("<main")[2]
    assert main.index("Play today’s Golf") < main.index("Play today’s Klondike")
    before_games = main[: main.index("Play today’s Klondike")]
    assert not any(path in before_games for path in ("/together/", "/races/", "/clubs/"))
