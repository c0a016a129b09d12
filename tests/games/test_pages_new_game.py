import pytest

import solver
from common.errors import BusyError
from engine import RULE_SETS, GolfRules, KlondikeRules, format_deal
from games import pools
from games.models import Deal, Game
from tests.support.games import make_daily, make_deal, open_klondike
from tests.support.pages import words
from tests.support.surfing import Page, Surfer

pytestmark = pytest.mark.django_db


def ask(client, rules, deal, follow=False, **fields):
    form = {"rules": rules, "deal": deal, **fields}
    return client.post(f"/new/{RULE_SETS[rules].game}/", form, follow=follow)


def pooled(rules, level):
    return make_deal(RULE_SETS[rules], level=level, pool=Deal.Pool.DEALT)


@pytest.mark.parametrize(
    ("rules", "deal", "dealt_rules", "level"),
    [
        ("golf-classic", "hard", "golf-classic", "hard"),
        ("golf-classic", "easy", "golf-wrap", "easy"),
        ("klondike-draw3-passes3", "expert", "klondike-draw3-passes3", "expert"),
        ("klondike-draw1", "winnable", "klondike-draw1", "medium"),
    ],
)
def test_a_visitor_plays_the_chosen_kind_of_deal_at_once(client, rules, deal, dealt_rules, level):
    waiting = pooled(dealt_rules, level)
    response = ask(client, rules, deal)
    game = Game.objects.get()
    assert response.url == game.get_absolute_url()
    assert game.deal == waiting
    assert game.player.is_guest


def test_an_unchecked_deal_is_not_solved(client):
    ask(client, "klondike-draw3", "unchecked")
    assert Deal.objects.values_list("rules_key", "verdict").get() == ("klondike-draw3", "")


def test_the_last_choice_of_each_game_is_remembered(client):
    pooled("golf-classic", "hard")
    ask(client, "golf-classic", "hard")
    ask(client, "klondike-draw3", "unchecked")
    latest, golf = (client.get(path).context["form"].initial for path in ("/new/", "/new/golf/"))
    assert latest == {"rules": "klondike-draw3", "deal": "unchecked"}
    assert golf == {"rules": "golf-classic", "deal": "hard"}


def test_a_remembered_choice_that_is_no_longer_offered_gives_way(client):
    stale = {"new_game": {"golf": {"rules": "klondike-draw1", "deal": "number"}}}
    assert client.patch("/api/preferences", stale, "application/json").status_code == 200
    assert client.get("/new/golf/").context["form"].initial["deal"] == "easy"


def test_an_empty_pool_gives_a_page_that_asks_again(client, monkeypatch):
    def busy(*arguments):
        raise BusyError("Still looking.")

    monkeypatch.setattr(pools, "deal_for", busy)
    response = ask(client, "golf-classic", "hard")
    assert "Still looking. This page keeps trying" in words(response)
    assert '<input type="hidden" name="deal" value="hard">' in response.text


@pytest.mark.parametrize("typed", ["12345", " #12,345 "])
def test_a_number_leads_to_that_deals_page_and_from_there_to_its_table(client, typed):
    link = ask(client, "klondike-draw3", "number", number=typed).url
    assert link == "/deal/klondike-draw3/12345/"
    client.post(link)
    deal = Game.objects.get().deal
    assert (deal.number, deal.rules) == ("12345", KlondikeRules(draw=3))
    assert deal.deck == solver.numbered_deal(deal.rules, 12345)


def test_a_pasted_deal_becomes_a_link_that_shows_only_the_face_up_cards(client):
    rules, cards, _ = open_klondike()
    link = ask(client, rules.key, "cards", cards=format_deal(cards)).url
    page = client.get(link).text
    shown = {card for card in cards if f'data-card="{card}"' in page}
    assert shown == set(cards) - set(rules.start(cards).face_down())
    client.post(link)
    assert Game.objects.get().deal.deck == cards


def test_a_number_may_be_typed_in_full_width(client):
    assert ask(client, "golf-wrap", "number", number="＃１，２３４").url == "/deal/golf-wrap/1234/"


@pytest.mark.parametrize("typed", ["", "0", "-3", "1.5", "two", "²", "9" * 21, "9" * 5000])
def test_a_bad_number_is_explained_beside_its_field(client, typed):
    response = ask(client, "golf-wrap", "number", number=typed)
    assert response.status_code == 400
    assert "whole number" in response.context["form"].errors["number"][0]


@pytest.mark.parametrize("pasted", ["", "AS AS <b>KD</b>", "AS\0"])
def test_a_bad_paste_is_explained_and_kept(client, pasted):
    response = ask(client, "golf-wrap", "cards", cards=pasted)
    assert list(response.context["form"].errors) == ["cards"]
    assert response.context["form"]["cards"].value() == pasted
    assert "<b>KD" not in response.text


def test_another_games_rules_are_refused(client):
    response = client.post("/new/golf/", {"rules": "klondike-draw1", "deal": "easy"})
    assert list(response.context["form"].errors) == ["rules"]


def test_a_golf_deal_with_no_win_says_so_unasked(client):
    assert "This deal has no win" in words(client.get("/deal/golf-classic/1/"))


def test_a_look_at_a_deal_solves_nothing_past_the_allowance(client, monkeypatch):
    monkeypatch.setattr("games.limits.SOLVER_SECONDS", 0)
    monkeypatch.delattr(solver, "verdict")
    assert "Play this deal" in words(client.get("/deal/golf-classic/1/"))


def test_a_verdict_is_given_on_request_and_starts_no_game(client):
    assert "can be won." not in words(client.get("/deal/golf-classic/2/"))
    assert "can be won." in words(client.post("/deal/golf-classic/2/", {"verdict": ""}))
    assert not Game.objects.exists()


def test_a_verdict_has_an_address_that_can_be_reloaded():
    rules, cards, _ = open_klondike()
    surfer = Surfer()
    page = surfer.open(f"/deal/{rules.key}/?cards={''.join(cards)}")
    button = next(each for each in page.buttons if each.label == "Can it be won?")
    answer = Page(surfer.press(button))
    assert "This deal can be won." in words(surfer.open(answer.url).response)
    assert surfer.press(answer.button("Play")).context["game"].deal.deck == cards


def test_a_search_that_runs_out_is_not_shown_as_a_loss(client, monkeypatch):
    monkeypatch.setattr(solver, "verdict", lambda position: solver.Verdict.UNKNOWN)
    page = words(client.post("/deal/klondike-draw1/2/", {"verdict": ""}))
    assert "could not tell" in page
    assert "has no win" not in page


def test_verdicts_are_searched_for_one_at_a_time(client, monkeypatch):
    def ask_for_a_verdict(number):
        path, address = f"/deal/klondike-draw1/{number}/", f"192.0.2.{number}"
        return client.post(path, {"verdict": ""}, REMOTE_ADDR=address).status_code

    def search(position):
        meanwhile.append(ask_for_a_verdict(9))
        return solver.Verdict.WINNABLE

    meanwhile = []
    monkeypatch.setattr("games.views.deal._QUEUE_SECONDS", 0)
    monkeypatch.setattr(solver, "verdict", search)
    assert [ask_for_a_verdict(2), ask_for_a_verdict(3)] == [200, 200]
    assert meanwhile == [429, 429]


def test_an_open_dailys_cards_cannot_be_studied_by_link(client):
    link = f"/deal/{GolfRules(wrap=True).key}/?cards={''.join(make_daily().deal.deck)}"
    assert client.get(link).status_code == client.post(link).status_code == 403


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/new/spider/", 404),
        ("/help/spider/", 404),
        ("/statistics/spider/", 404),
        ("/archive/spider/", 404),
        ("/deal/golf/1/", 404),
        ("/deal/golf-wrap/0/", 400),
        ("/deal/golf-wrap/", 400),
        ("/deal/golf-wrap/?cards=ASK", 400),
        ("/archive/golf/?month=2026-13", 400),
    ],
)
def test_a_bad_address_gets_a_page_that_leads_home(client, path, status):
    response = client.get(path)
    assert response.status_code == status
    assert "Today’s games" in words(response)
