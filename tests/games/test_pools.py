import threading

import pytest

import solver
from common.errors import BusyError
from engine import RULE_SETS, GolfRules, KlondikeRules
from games import deals, pools, tasks
from games.models import Deal
from games.starting import start_casual
from solver import Level
from tests.support.games import make_deal, make_player

pytestmark = pytest.mark.django_db

CLASSIC = GolfRules()


@pytest.fixture
def no_workers(monkeypatch):
    monkeypatch.setattr(pools, "enqueue", lambda *task, **options: False)


def test_workers_fill_a_pool_for_every_rule_set_and_level(settings, monkeypatch):
    settings.POOL_SIZE = 1
    for finder in ("find_proven", "find_numbered"):
        monkeypatch.setattr(deals, finder, lambda rules, level: make_deal(rules, level=level))
    tasks.fill_pools()
    kinds = [(key, level) for key, rules in RULE_SETS.items() for level in solver.levels(rules)]
    for pool in (Deal.Pool.FRESH, Deal.Pool.SECRET):
        stocked = Deal.objects.filter(pool=pool).values_list("rules_key", "level")
        assert sorted(stocked) == sorted(kinds)


def test_a_player_never_meets_a_pooled_deal_twice_though_others_may(no_workers):
    deal, player = make_deal(pool=Deal.Pool.FRESH), make_player()
    assert start_casual(player, pools.deal_for(player, CLASSIC, Level.MEDIUM)).deal == deal
    assert pools.deal_for(make_player(), CLASSIC, Level.MEDIUM) == deal
    with pytest.raises(BusyError, match="still being found"):
        pools.deal_for(player, CLASSIC, Level.MEDIUM)


def test_a_secret_deal_has_no_number_and_is_dealt_once(monkeypatch):
    make_deal(pool=Deal.Pool.FRESH, level="expert", number="7")
    first, second = (pools.secret_deal(CLASSIC, Level.EXPERT) for _ in range(2))
    assert first.cards != second.cards
    assert (first.number, first.pool, first.verdict) == ("", "", "winnable")


def test_only_so_many_requests_wait_for_a_deal(monkeypatch):
    monkeypatch.setattr(pools, "_places_to_wait", threading.BoundedSemaphore(0))
    with pytest.raises(BusyError):
        pools.secret_deal(CLASSIC, Level.EXPERT)


def test_a_deal_has_the_same_par_by_level_and_by_number():
    player, rules = make_player(), KlondikeRules()
    pools.stock(pools.Shelf(Deal.Pool.FRESH, rules.key, "easy"))
    by_level = pools.deal_for(player, rules, Level.EASY)
    assert deals.numbered(rules, int(by_level.number)).par == by_level.par > 0
