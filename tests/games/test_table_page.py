import re

import pytest

from accounts import zones
from engine import DECK, RULE_SETS, Run
from games import starting
from games.models import Game
from tests.support.games import make_daily, make_deal, make_player

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_a_casual_games_page_holds_only_the_face_up_cards_and_starts_no_clock(client, rules):
    game = Game.objects.create(player=make_player(), deal=make_deal(rules))
    client.force_login(game.player)
    words = set(re.findall(r"\w+", client.get(game.get_absolute_url()).text))
    face_up = set(re.findall(r"\w+", str(Run(rules, game.deal.deck).view())))
    assert words & set(DECK) == face_up & set(DECK) != set()
    game.refresh_from_db()
    assert game.started_at is None


@pytest.mark.parametrize("solitaire", ["golf", "klondike"])
def test_a_dailys_page_holds_no_card_and_does_not_start_the_clock(client, solitaire):
    player = make_player()
    make_daily(solitaire, zones.today(player))
    game = starting.start_daily(player, solitaire)
    rules = game.deal.rules
    client.force_login(game.player)
    response = client.get(game.get_absolute_url())
    assert rules.label in response.text
    assert not set(re.findall(r"\w+", response.text)) & set(game.deal.deck)
    game.refresh_from_db()
    assert game.started_at is None


def test_only_its_owner_finds_the_game_page(client):
    game = Game.objects.create(player=make_player(), deal=make_deal())
    assert client.get(game.get_absolute_url()).status_code == 404
    client.force_login(make_player())
    assert client.get(game.get_absolute_url()).status_code == 404
