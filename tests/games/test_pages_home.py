from datetime import UTC, date, datetime

import pytest

from games import starting
from games.models import Game
from tests.support.accounts import PASSWORD
from tests.support.games import make_daily, make_deal, make_player, play, win
from tests.support.pages import make_game, queries, words
from tests.support.surfing import SITE, Surfer

pytestmark = pytest.mark.django_db
FRIDAY, SATURDAY = date(2026, 3, 6), date(2026, 3, 7)


@pytest.fixture(autouse=True)
def _friday_noon(time_machine, db):
    time_machine.move_to(datetime(2026, 3, 6, 12, tzinfo=UTC), tick=False)
    for solitaire in ("golf", "klondike"):
        make_daily(solitaire, FRIDAY)
        make_daily(solitaire, SATURDAY)


@pytest.fixture
def player(client):
    client.force_login(player := make_player())
    return player


def test_a_visitor_is_offered_the_dailies_first_and_leaves_no_trace(client, django_user_model):
    page = words(client.get("/"))
    assert page.index("Play today’s Klondike") < page.index("A quick game, unranked")
    assert "Golf Easy, wrap" in page
    assert not django_user_model.objects.exists()


def test_signing_in_instead_of_up_also_lands_on_the_dailys_table():
    ada, surfer = make_player("ada"), Surfer()
    ada.set_password(PASSWORD)
    ada.save()
    sent_to = surfer.press(surfer.open("/").button("Play today’s Klondike")).redirect_chain[-1][0]
    link = next(link for link in surfer.open(sent_to).links if "/login/" in link)
    table = surfer.press(surfer.open(link).button().filled(login="ada", password=PASSWORD))
    game = table.context["game"]
    assert (game.player, game.round.solitaire, game.round.day) == (ada, "klondike", FRIDAY)


def test_the_released_form_sends_a_visitor_to_sign_in_with_the_reason(client):
    response = client.post("/daily/golf/", follow=True)
    assert response.redirect_chain == [("/accounts/login/?next=/", 302)]
    assert "Sign in to play today’s Golf for rank." in words(response)


def test_a_link_to_the_daily_starts_no_run(client, player):
    assert client.get("/daily/golf/").url == "/"
    assert not Game.objects.exists()


@pytest.mark.parametrize(("again", "joins"), [(PASSWORD, True), ("another", False), ("", False)])
def test_a_password_that_is_sent_twice_must_match(client, django_user_model, again, joins):
    client.post("/accounts/signup/", {"username": "ada", "password1": PASSWORD, "password2": again})
    assert django_user_model.objects.exists() == joins


def test_the_daily_is_the_same_run_however_often_it_is_asked_for(client, player):
    first, second = client.post("/daily/golf/"), client.post("/daily/golf/")
    run = Game.objects.get()
    assert first.url == second.url == run.get_absolute_url()
    assert run.round.day == FRIDAY


def test_each_daily_shows_how_far_the_player_has_got(client, player):
    assert "Play today’s Golf" in words(client.get("/"))
    golf = play(starting.start_daily(player, "golf"), ["d"])
    assert "Continue today’s Golf" in words(client.get("/"))
    play(golf, ["undo", *golf.deal.par_line])
    play(starting.start_daily(player, "klondike"), ["d", "resign"])
    page = words(client.get("/"))
    assert "Won in 38 +3" in page
    assert "Resigned, 52 cards left" in page


def test_the_countdown_and_the_date_are_those_of_the_players_zone(client, time_machine):
    client.force_login(make_player(time_zone="Asia/Kathmandu"))
    time_machine.move_to(datetime(2026, 3, 6, 18, 14, tzinfo=UTC), tick=False)
    assert "Friday 6 March Today’s games Next deals in 1:00" in words(client.get("/today/"))
    time_machine.shift(60)
    page = words(client.get("/today/"))
    assert "Saturday 7 March" in page
    assert "Draw three" in page


def test_past_midnight_the_new_daily_is_offered_and_the_old_run_kept_until_it_closes(
    client, player, time_machine
):
    run = play(starting.start_daily(player, "golf"), ["d"])
    time_machine.move_to(datetime(2026, 3, 7, 0, 5, tzinfo=UTC))
    response = client.get("/today/")
    assert "Play today’s Golf" in words(response)
    assert "Still counts for rank" in words(response)
    assert response.context["in_hand"][0] == run
    time_machine.move_to(run.round.closes_at)
    assert not client.get("/today/").context["in_hand"]


def test_only_unfinished_games_with_a_move_are_offered_to_resume(client, player):
    untouched, begun, won = (make_game(player, make_deal()) for _ in range(3))
    play(untouched, [])
    play(begun, ["d"])
    win(won)
    assert list(client.get("/").context["in_hand"]) == [begun]


def test_every_unfinished_game_can_be_reached_from_the_home_page(player, monkeypatch):
    monkeypatch.setattr("games.views.home.GAMES_A_PAGE", 3)
    games = [play(make_game(player, make_deal()), ["d"]) for _ in range(5)]
    surfer = Surfer(player)
    (rest,) = (link for link in surfer.open("/").links if "unfinished" in link)
    first = surfer.open(rest)
    (older,) = (link for link in first.links if link.endswith("?page=2"))
    offered = {*first.links, *surfer.open(older).links}
    assert {SITE + game.get_absolute_url() for game in games} <= offered


def test_the_page_stands_while_a_daily_is_still_being_prepared(client, player, time_machine):
    time_machine.move_to(datetime(2026, 3, 8, 1, tzinfo=UTC))
    assert "Being prepared" in words(client.get("/"))


@pytest.mark.parametrize("path", ["/", "/statistics/golf/", "/archive/golf/"])
def test_queries_do_not_grow_with_the_games(client, player, path):
    def add_games(day):
        deal = make_daily("golf", FRIDAY.replace(day=day)).deal
        win(make_game(player, deal))
        play(make_game(player, deal), ["d"])

    add_games(1)
    few = queries(client, path)
    for day in (2, 3, 4):
        add_games(day)
    assert queries(client, path) == few
