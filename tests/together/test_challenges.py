from datetime import timedelta

import pytest

from accounts import friends, moderation
from common.errors import FinishedError, ForbiddenError, LimitError
from games import ranked_runs
from games.models import Deal, Game
from tests.support.bot import PASSWORD
from tests.support.games import make_player, play, win
from tests.support.pages import queries, words
from tests.support.together import make_challenge, stock_deal
from together import challenges, limits
from together.models import Challenge

pytestmark = pytest.mark.django_db


def post(client, path, body=None):
    return client.post(path, body or {}, content_type="application/json")


def test_a_challenge_has_a_secret_deal_one_run_each_and_a_board(
    client, players, django_capture_on_commit_callbacks
):
    ada, ben, _ = players
    deal = stock_deal()
    client.force_login(ada)
    key = post(client, "/api/challenges", {"game": "golf", "level": "medium"}).json()["id"]
    first, again = (post(client, "/api/games", {"challenge": key}).json() for _ in range(2))
    assert first["id"] == again["id"]
    assert first["mode"] == "contest"
    assert Deal.objects.get(pk=deal.pk).pool == ""
    play(Game.objects.get(pk=first["id"]), ["d", "undo", *deal.par_line])
    with django_capture_on_commit_callbacks(execute=True):
        win(challenges.enter(ben, challenges.find(key)))
    board = client.get(f"/api/challenges/{key}").json()
    rows = [(row["rank"], row["player"], row["total"]) for row in board["rows"]]
    assert rows == [(1, "ben", 35), (2, "ada", 38)]
    assert (board["me"]["rank"], board["par"], board["next"]) == (2, 35, None)
    assert str(ada.notices.get()) == "ben won your challenge in 35."


def test_its_cards_cannot_be_played_casually_before_ones_own_run_has_ended(client, players):
    challenge = make_challenge(players[0])
    client.force_login(players[0])
    casual = {"game": "golf", "cards": challenge.round.deal.cards}
    assert post(client, "/api/games", casual).status_code == 403


@pytest.mark.parametrize(
    "body", [{}, {"game": "chess"}, {"game": "golf", "level": "odd"}, {"game": "golf", "draw": 3}]
)
def test_a_bad_choice_is_refused_with_a_reason(client, players, body):
    client.force_login(players[0])
    response = post(client, "/api/challenges", body)
    assert (response.status_code, response.json()["code"]) == (400, "malformed")


@pytest.mark.parametrize("key", ["nonsense", "0" * 20, "a\0b"])
def test_an_unknown_challenge_is_not_found(client, players, key):
    client.force_login(players[0])
    assert post(client, "/api/games", {"challenge": key}).status_code == 404


def test_a_guest_can_neither_make_nor_enter_one(client):
    assert post(client, "/api/games", {"challenge": make_challenge().pk}).status_code == 401
    assert post(client, "/api/challenges", {"game": "golf"}).status_code == 401


def test_a_newcomer_is_carried_through_sign_up_to_the_table(client):
    link = make_challenge().get_absolute_url()
    assert "Sign up and play" in words(client.get(link))
    sign_up = client.post(link).url
    form = {"username": "newcomer", "password1": PASSWORD, "password2": PASSWORD}
    landed = client.post(sign_up, form, follow=True)
    game = Game.objects.get(player__username="newcomer")
    assert landed.redirect_chain[-1][0] == game.get_absolute_url()
    assert "Continue your run" in words(client.get(link))


def test_merely_opening_the_link_starts_nothing(client, players):
    client.force_login(players[0])
    client.get(make_challenge().get_absolute_url())
    assert not Game.objects.exists()


def test_it_closes_after_seven_days(clock, players):
    challenge = make_challenge()
    begun = play(challenges.enter(players[0], challenge), ["d"])
    clock.shift(timedelta(days=7, seconds=1))
    ranked_runs.settle_closed()
    assert Game.objects.get(pk=begun.pk).status == "resigned"
    with pytest.raises(FinishedError):
        challenges.enter(players[1], challenge)


def test_a_rematch_takes_one_tap_and_is_the_same_for_everyone(client, players):
    ada, ben, cleo = players
    challenge = make_challenge(ada)
    for player in (ada, ben):
        win(challenges.enter(player, challenge))
    with pytest.raises(ForbiddenError):
        challenges.rematch(cleo, challenge)
    stock_deal()
    client.force_login(ben)
    table = client.post(f"/challenges/{challenge.pk}/rematch/").url
    rematch = challenges.rematch(ada, challenge)
    assert table == challenges.run_of(ben, rematch).get_absolute_url()
    assert rematch.round.deal != challenge.round.deal
    assert ada.notices.get(kind="rematch").url == rematch.get_absolute_url()


def test_a_blocked_player_cannot_enter_the_blockers_challenge(client, players):
    ada, ben, _ = players
    challenge = make_challenge(ada)
    friends.block(ada, ben)
    client.force_login(ben)
    assert post(client, "/api/games", {"challenge": challenge.pk}).status_code == 403
    assert client.post(challenge.get_absolute_url()).status_code == 403


def test_a_player_makes_only_so_many_a_day(monkeypatch, clock, players):
    monkeypatch.setattr(limits, "CHALLENGES_A_DAY", 1)
    make_challenge(players[0])
    with pytest.raises(LimitError):
        make_challenge(players[0])
    clock.shift(timedelta(days=1, seconds=1))
    make_challenge(players[0])
    assert Challenge.objects.count() == 2


def test_it_outlives_its_creator(client, players):
    ada, ben, _ = players
    challenge = make_challenge(ada)
    for player in (ada, ben):
        win(challenges.enter(player, challenge))
    moderation.delete_account(ada)
    page = words(client.get(challenge.get_absolute_url()))
    assert "ben" in page
    assert "ada" not in page


def test_its_page_makes_no_more_queries_for_more_rows(client):
    challenge = make_challenge()
    win(challenges.enter(make_player(), challenge))
    few = queries(client, challenge.get_absolute_url())
    for _ in range(3):
        win(challenges.enter(make_player(), challenge))
    assert queries(client, challenge.get_absolute_url()) == few


def test_the_form_makes_a_challenge_with_the_rules_of_its_level(client, players):
    Deal.objects.filter(pk=stock_deal().pk).update(rules_key="golf-wrap", level="easy")
    client.force_login(players[0])
    made = client.post("/challenges/new/", {"rules": "golf-classic", "level": "easy"}, follow=True)
    assert "Easy, wrap" in words(made)
