from datetime import timedelta

import pytest
from django.test import Client

import solver
from engine import DECK, GolfRules, format_deal
from games import limits
from games.models import Deal, Game
from tests.support.games import make_daily, make_player, play

pytestmark = pytest.mark.django_db


@pytest.fixture
def member(client):
    client.force_login(make_player())
    return client


def post(client, **body):
    return client.post("/api/games", body, content_type="application/json")


def started(client, **body):
    response = post(client, **body)
    assert response.status_code == 200, response.json()
    return Game.objects.get(pk=response.json()["id"])


def test_a_player_gets_the_same_daily_run_each_time(member):
    daily = make_daily()
    game = started(member, game="golf", daily=True)
    assert game.round == daily
    assert started(member, game="golf", daily=True) == game


def test_a_guest_plays_casual_games_but_not_the_daily(client):
    make_daily()
    assert started(client, game="golf", deal=2).player.is_guest
    refused = post(client, game="golf", daily=True)
    assert (refused.status_code, refused.json()["code"]) == (401, "unauthorized")


def test_a_guests_games_go_with_them_when_they_sign_in(client):
    game, player = started(client, game="golf", deal=2), make_player(password="a long passphrase")
    client.post("/accounts/login/", {"login": player.username, "password": "a long passphrase"})
    assert list(player.games.all()) == [game]


def test_a_numbered_golf_deal_has_its_par_or_is_known_to_have_no_win(member):
    assert started(member, game="golf", wrap=False, deal=2).deal.par == 46
    assert started(member, game="golf", deal=1).deal.verdict == "unwinnable"


def test_a_pasted_deal_is_played_by_the_rules_asked_for(member):
    deal = started(member, game="klondike", draw=3, passes=3, cards=format_deal(DECK).lower()).deal
    assert (deal.rules_key, deal.deck) == ("klondike-draw3-passes3", DECK)


def test_an_unchecked_deal_is_not_solved_and_nor_is_the_next_one_like_it(member):
    first = started(member, game="klondike", winnable=False)
    second = started(member, like=str(first.pk))
    assert (first.deal.verdict, second.deal.verdict) == ("", "")
    assert first.deal.cards != second.deal.cards
    assert started(member, replay=str(first.pk)).deal == first.deal


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({}, "Name a game"),
        ({"game": "chess"}, "no game 'chess'"),
        ({"game": "golf", "draw": 3}, "no option draw"),
        ({"game": "klondike", "draw": 2}, "draw"),
        ({"game": "golf", "level": "brutal"}, "level"),
        ({"game": "golf", "level": "easy", "wrap": False}, "wrap rules"),
        ({"game": "golf", "deal": 0}, "deal number"),
        ({"game": "golf", "deal": True}, "deal"),
        ({"game": "golf", "deal": 2, "daily": True}, "only one of daily and deal"),
        ({"game": "golf", "cards": format_deal(DECK[:51])}, "KS"),
        ({"game": "golf", "levle": "easy"}, "levle"),
    ],
)
def test_a_bad_request_is_told_its_cause(member, body, cause):
    response = post(member, **body)
    assert (response.status_code, response.json()["code"]) == (400, "malformed")
    assert cause in response.json()["message"]


def test_a_write_without_the_csrf_token_is_refused():
    response = post(Client(enforce_csrf_checks=True), game="golf", deal=2)
    assert (response.status_code, response.json()["code"]) == (403, "forbidden")


def test_an_open_daily_can_be_played_casually_only_after_ones_own_run(member):
    daily = make_daily()
    run = started(member, game="golf", daily=True)
    ways = [
        {"replay": str(run.pk)},
        {"game": "golf", "day": str(daily.day)},
        {"game": "golf", "wrap": True, "cards": daily.deal.cards},
    ]
    assert [post(member, **way).status_code for way in ways] == [403] * 3
    play(run, ["resign"])
    assert [started(member, **way).mode for way in ways] == ["casual"] * 3


def test_a_closed_daily_is_open_to_all_and_a_coming_one_to_nobody(client):
    today = make_daily().day
    past, coming = (make_daily(day=today + timedelta(days=step)) for step in (-3, 3))
    Deal.objects.filter(round=past).update(cards=format_deal(DECK))
    assert started(client, game="golf", day=str(past.day)).deal == past.deal
    assert post(client, game="golf", day=str(coming.day)).status_code == 403


def test_a_player_can_leave_only_so_many_games_open(member, monkeypatch):
    monkeypatch.setattr(limits, "OPEN_GAMES_A_DAY", 1)
    game = started(member, game="klondike", deal=1)
    assert post(member, game="klondike", deal=1).json()["code"] == "limit"
    play(game, ["resign"])
    assert post(member, game="klondike", deal=1).status_code == 200


def test_a_deal_by_level_has_a_number_that_leads_back_to_it(member):
    deal = started(member, game="golf", level="hard").deal
    assert (deal.level, deal.deck) == ("hard", solver.numbered_deal(GolfRules(), int(deal.number)))


@pytest.mark.parametrize(
    ("path", "status"), [("/api/nope", 404), ("/api/games/abc/review", 404), ("/api/races", 405)]
)
def test_even_a_wrong_address_or_method_gets_the_apis_error(client, path, status):
    response = client.get(path)
    assert (response.status_code, set(response.json())) == (status, {"code", "message"})


def test_grading_a_numbered_deal_counts_as_solver_time(member, monkeypatch):
    monkeypatch.setattr(limits, "SOLVER_SECONDS", 0)
    assert post(member, game="golf", deal=2).json()["code"] == "limit"
