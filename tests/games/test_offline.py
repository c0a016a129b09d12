"""Lending deals, taking back their games, and what the service worker is told to keep."""

import json
import posixpath
import re
import uuid
from datetime import timedelta
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from django.utils import timezone

from accounts import guests
from accounts.models import Player
from accounts.moderation import delete_account
from common import exports
from engine import RULE_SETS, GolfRules, KlondikeRules
from games import log, parties, starting, statistics
from games.models import Deal, Game, Loan
from tests.support.games import make_deal, make_player, offline_game, play

pytestmark = pytest.mark.django_db

ASKS_FOR = re.compile(r'^@?import [^;]*?"(.*?)"|import\("(.*?)"|url\("?([.\w/-]+)"?\)', re.M)
WRAP = GolfRules(wrap=True)


@pytest.fixture
def player(client):
    client.force_login(player := make_player("Rosalind"))
    return player


@pytest.fixture
def loan(player):
    return Loan.objects.create(player=player, deal=make_deal())


def stock(count, rules=WRAP, pool=Deal.Pool.DEALT, level="easy"):
    return [make_deal(rules, pool=pool, level=level) for _ in range(count)]


def borrow(client, **body):
    return client.post("/api/offline/deals", body, "application/json")


def loans_in(response):
    return [deal["loan"] for deal in response.json()["deals"]]


def upload(client, body):
    return client.post("/api/offline/games", body, "application/json")


def test_asking_again_brings_the_same_few_deals_until_one_is_played(client, player):
    stock(5), stock(5, KlondikeRules(), Deal.Pool.FRESH)
    first = loans_in(borrow(client))
    assert len(first) == 6
    assert loans_in(borrow(client)) == first
    upload(client, offline_game(first[0], ["d"]))
    again = loans_in(borrow(client))
    assert (len(again), set(first) - set(again), Loan.objects.count()) == (6, {first[0]}, 7)


def test_the_deals_are_of_the_players_usual_kind(client, player):
    stock(3), stock(1, GolfRules(), level="hard")
    usual = {"new_game": {"golf": {"rules": "golf-classic", "deal": "hard"}}}
    client.patch("/api/preferences", usual, "application/json")
    lent = borrow(client).json()
    assert [deal["kind"] for deal in lent["deals"]] == ["Hard · classic"]
    assert not lent["full"]


def test_no_secret_deal_is_lent(client, player):
    for pool in (Deal.Pool.SECRET, ""):
        make_deal(WRAP, pool=pool, level="easy", pro_line="d")
    assert loans_in(borrow(client)) == []


def test_a_visitor_becomes_a_guest_only_by_installing_the_site(client):
    stock(1)
    for path in ("/", "/service-worker.js", "/offline/"):
        client.get(path)
    assert borrow(client).status_code == 401
    assert not Player.objects.exists()
    assert len(loans_in(borrow(client, installed=True))) == 1
    assert Player.objects.get().is_guest


def test_a_game_is_stored_once_however_often_it_is_sent(client, player, loan):
    line = ["d", "undo", *loan.deal.par_line]
    sent = offline_game(loan.pk, line, hints=[0, 2, 3])
    assert [upload(client, sent).json()["status"] for _ in range(2)] == ["won", "won"]
    game = Game.objects.get()
    assert (game.offline, game.round, game.ms) == (True, None, 1000 * len(line))
    assert (game.strokes, game.hints, game.total) == (36, 2, 36 + 2 * 5 + 2)
    assert statistics.summary(player, GolfRules())[:2] == (1, 1)


def test_a_game_in_hand_grows_and_a_late_shorter_copy_changes_nothing(client, loan):
    whole = offline_game(loan.pk, loan.deal.par_line)
    part = whole | {"commands": whole["commands"][:5]}
    statuses = [upload(client, sent).json()["status"] for sent in (part, whole, part)]
    assert statuses == ["playing", "won", "won"]


def test_a_players_uploads_take_turns(client, player, loan, monkeypatch):
    monkeypatch.setattr(parties, "PATIENCE_SECONDS", 0)
    sent = offline_game(loan.pk, ["d"])
    with parties.request_turn(parties.party_of(player)):
        assert upload(client, sent).json()["code"] == "busy"
    assert not Game.objects.exists()
    assert upload(client, sent).status_code == 200


def test_a_game_that_went_on_elsewhere_is_not_written_over(client, loan):
    whole = offline_game(loan.pk, loan.deal.par_line)
    upload(client, whole | {"commands": whole["commands"][:5]})
    game = play(Game.objects.get(), ["d"])
    assert upload(client, whole).json()["code"] == "stale"
    assert log.latest(game)[0] == 6


@pytest.mark.parametrize(
    ("commands", "status", "cause"),
    [
        (["d", "KS"], 409, "Command 2, “KS”, is not allowed."),
        (["resign", "d"], 409, "Command 2, “d”, is not allowed."),
        (["what"], 400, "Command 1, “what”, is not allowed."),
        (["\0"], 400, "Command 1"),
    ],
)
def test_an_illegal_game_is_refused_whole_with_its_cause(client, loan, commands, status, cause):
    refusal = upload(client, offline_game(loan.pk, commands))
    assert refusal.status_code == status
    assert refusal.json()["message"].startswith(cause)
    assert not Game.objects.exists()


def test_only_a_deal_that_was_lent_to_the_player_is_taken(client, player):
    anothers = Loan.objects.create(player=make_player(), deal=make_deal())
    answers = [upload(client, offline_game(pk, ["d"])) for pk in (uuid.uuid4(), anothers.pk)]
    assert [answer.json()["message"] for answer in answers] == [
        "That deal was not lent for offline play.",
        "That deal was lent to another player.",
    ]
    assert not Game.objects.exists()


def test_an_upload_cannot_add_to_a_game_of_the_servers(client, player, loan):
    game = starting.start_casual(player, loan.deal)
    assert upload(client, offline_game(loan.pk, ["d"], id=str(game.pk))).status_code == 400
    assert log.latest(game) == (0, 0)


@pytest.mark.parametrize("days", [-400, 400])
def test_a_wrong_calendar_cannot_put_a_game_before_its_loan_or_after_now(client, loan, days):
    began = timezone.now() + timedelta(days=days)
    upload(client, offline_game(loan.pk, ["d"], began_at=began.isoformat()))
    assert loan.lent_at <= Game.objects.get().created_at <= timezone.now()


def test_a_guest_who_signs_up_keeps_their_loans(client, player):
    guest = guests.new_guest()
    loan = Loan.objects.create(player=guest, deal=make_deal())
    guests.join(guest.pk, player)
    assert upload(client, offline_game(loan.pk, ["d"])).status_code == 200


def test_loans_and_offline_games_are_exported_and_deleted(client, player, loan):
    upload(client, offline_game(loan.pk, ["d"]))
    export = json.loads("".join(exports.as_json(player)))
    assert [game["offline"] for game in export["games"]] == [True]
    assert [lent["rules"] for lent in export["lent_deals"]] == ["golf-classic"]
    delete_account(player)
    assert not Loan.objects.exists()


def edition_of(client):
    return json.loads(re.search(r"self.edition = (.*);", client.get("/service-worker.js").text)[1])


def test_the_kept_pages_cover_every_rule_set_and_know_nobody(client, player):
    edition = edition_of(client)
    assert edition["pages"] == ["/offline/", *(f"/offline/{key}/" for key in RULE_SETS)]
    for path in edition["pages"]:
        page = client.get(path)
        assert page["Edition"] == edition["name"]
        assert not re.search("Rosalind|data-player|csrfmiddlewaretoken", page.text)


def test_every_file_that_a_kept_file_asks_for_is_kept(client, settings):
    settings.DEBUG = True  # The files are then served as they are written.
    kept = {path.removeprefix("/static/") for path in edition_of(client)["files"]}
    for name in kept:
        asked = ASKS_FOR.findall(Path(finders.find(name)).read_text(errors="replace"))
        for relative in map("".join, asked):
            assert posixpath.normpath(f"{name}/../{relative}") in kept, name
