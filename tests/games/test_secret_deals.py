"""An open round's cards can be neither studied in disguise, guessed at, nor taken away."""

import json
import random
from datetime import timedelta
from itertools import permutations

import pytest
import time_machine

from accounts import zones
from common.errors import ForbiddenError
from engine import RULE_SETS, SUITS, format_deal, shuffled
from games import dailies, ranked_runs, starting
from games.models import Deal, Round
from tests.support.games import make_player, play

CARDS = shuffled(random.Random(15))
GAMES = ["golf", "klondike"]


@pytest.fixture
def player(db, client):
    player = make_player()
    client.force_login(player)
    return player


def daily_of(game, days_ahead=0):
    day = zones.today(None) + timedelta(days=days_ahead)
    deal = Deal.objects.create(
        rules_key=dailies.daily_rules(game, day).key, cards=format_deal(CARDS)
    )
    times = {"opens_at": dailies.opens_at(day), "closes_at": dailies.closes_at(day)}
    return Round.objects.create(deal=deal, solitaire=game, day=day, **times)


def is_refused(client, cards, rules="klondike-draw3-passes3"):
    status = client.get(f"/deal/{rules}/", {"cards": "".join(cards)}).status_code
    assert status in (200, 403)
    return status == 403


def exchanged(cards, others):
    swap = dict(zip(cards, others, strict=True))
    return [swap.get(card, card) for card in CARDS]


def with_a_wrong_guess(daily):
    hidden = daily.deal.rules.start(CARDS).face_down()
    return exchanged(hidden, hidden[::-1])


@pytest.mark.parametrize("game", GAMES)
def test_a_wrong_guess_at_the_hidden_cards_is_refused_like_the_right_one(client, player, game):
    guess = with_a_wrong_guess(daily_of(game))
    assert all(is_refused(client, cards, key) for cards in (CARDS, guess) for key in RULE_SETS)


@pytest.mark.parametrize("game", GAMES)
def test_no_exchange_of_suits_gets_past_the_guard(client, player, game):
    daily_of(game)
    for order in permutations(SUITS):
        swap = str.maketrans(SUITS, "".join(order))
        assert is_refused(client, [card.translate(swap) for card in CARDS])


@pytest.mark.parametrize("game", GAMES)
def test_no_order_of_the_columns_gets_past_the_guard(client, player, game):
    start = daily_of(game).deal.rules.start(CARDS)
    shown = [[card for card in pile if card not in start.face_down()] for pile in start.piles]
    cards, moved = ([card for pile in piles for card in pile] for piles in (shown, shown[::-1]))
    assert is_refused(client, exchanged(cards, moved))


@pytest.mark.parametrize(("game", "refused"), [("golf", True), ("klondike", False)])
def test_the_suit_of_a_single_card_counts_only_where_suits_matter(client, player, game, refused):
    daily_of(game)
    twins = [card for card in CARDS if card[0] == CARDS[0][0]][:2]
    assert is_refused(client, exchanged(twins, twins[::-1])) == refused


@pytest.mark.parametrize("game", GAMES)
def test_another_deal_is_free_and_so_is_this_one_once_the_run_has_ended(client, player, game):
    daily = daily_of(game)
    assert not is_refused(client, CARDS[::-1])
    play(ranked_runs.enter(player, daily), ["resign"])
    assert not is_refused(client, with_a_wrong_guess(daily))


@pytest.mark.parametrize("game", GAMES)
def test_the_guard_confirms_no_guess_at_the_face_of_a_round_yet_to_open(client, player, game):
    assert not is_refused(client, with_a_wrong_guess(daily_of(game, days_ahead=4)))
    assert is_refused(client, CARDS)


def test_a_disguise_that_one_player_may_study_stays_closed_to_the_others(player):
    daily = daily_of("klondike")
    play(ranked_runs.enter(player, daily), ["resign"])
    wanted = starting.GameRequest(game="klondike", cards=" ".join(with_a_wrong_guess(daily)))
    disguise = starting.start_game(player, wanted).deal
    with pytest.raises(ForbiddenError):
        starting.start_casual(make_player(), disguise)


def test_an_export_holds_a_rounds_cards_only_once_it_has_closed(client, player):
    daily = daily_of("klondike")
    play(ranked_runs.enter(player, daily), ["resign"])
    play(starting.start_casual(player, daily.deal), ["resign"])

    def exported():
        export = json.loads(client.get("/accounts/export.json").getvalue())
        return [game["cards"] for game in export["games"]]

    assert exported() == [None, None]
    with time_machine.travel(daily.closes_at):
        client.force_login(player)
        assert exported() == [daily.deal.cards] * 2
