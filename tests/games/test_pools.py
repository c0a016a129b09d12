import threading

import pytest

import solver
from common.errors import BusyError
from engine import RULE_SETS, GolfRules, KlondikeRules
from games import deals, pools, tasks
from games.models import Deal
from games.starting import start_casual
from solver import Level
from solver.judging import fair_line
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
    monkeypatch.setattr(
        deals, "find_fair", lambda rules, level: make_deal(rules, level=level, pro_line="d")
    )
    never_tried = make_deal(pool=Deal.Pool.SECRET)
    tasks.fill_pools()
    kinds = [(key, level) for key, rules in RULE_SETS.items() for level in solver.levels(rules)]
    for pool in (Deal.Pool.FRESH, Deal.Pool.SECRET):
        stocked = Deal.objects.filter(pool=pool).exclude(pk=never_tried.pk)
        assert sorted(stocked.values_list("rules_key", "level")) == sorted(kinds)
    fair = Deal.objects.exclude(pro_line="").values_list("pool", "level")
    assert set(fair) == {("secret", "easy"), ("secret", "medium")}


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


@pytest.mark.parametrize("level", [Level.MEDIUM, None])
def test_a_contest_is_never_given_a_medium_deal_that_the_pro_has_not_won(no_workers, level):
    make_deal(pool=Deal.Pool.SECRET)
    with pytest.raises(BusyError, match="still being found"):
        pools.secret_deal(CLASSIC, level)


def test_a_medium_contest_is_fair_and_has_the_pros_line():
    deal = pools.secret_deal(CLASSIC, Level.MEDIUM)
    assert (deal.level, deal.pro_moves) == ("medium", fair_line(CLASSIC, deal.deck))
