"""Graded deals kept ready for every rule set and level, so that a new game starts at once."""

import time
from collections.abc import Callable

from django.conf import settings
from django.core.cache import cache
from django.db.models import Count, QuerySet

import solver
from accounts.errors import BusyError
from accounts.models import Player
from engine import RULE_SETS, Rules
from games import deals
from games.models import Deal
from games.queueing import enqueue
from solver.results import Level

WAIT_SECONDS = 25
_LOOK_EVERY_SECONDS = 0.1
_ASK_AGAIN_SECONDS = 3


def _pool(rules: Rules, level: Level | None, state: Deal.Pool) -> QuerySet[Deal]:
    pool = Deal.objects.filter(rules_key=rules.key, pool=state)
    return pool.filter(level=level) if level else pool


def _claim_fresh(rules: Rules, level: Level | None, new_state: str) -> Deal | None:
    # Few are fresh at a time, so picking at random is cheap, and mixes the levels when any will do.
    for deal in _pool(rules, level, Deal.Pool.FRESH).order_by("?")[:5]:
        if Deal.objects.filter(pk=deal.pk, pool=Deal.Pool.FRESH).update(pool=new_state):
            deal.pool = new_state
            if cache.add("pools-refilling", True, _ASK_AGAIN_SECONDS):
                enqueue("games.tasks.fill_pools")
            return deal
    return None


def _wait_for(take: Callable[[], Deal | None], rules: Rules, level: Level | None) -> Deal:
    asked = began = time.monotonic()
    asked -= _ASK_AGAIN_SECONDS
    while not (deal := take()):
        now = time.monotonic()
        if now - asked >= _ASK_AGAIN_SECONDS:
            asked = now
            if not enqueue("games.tasks.stock_pool", rules.key, level, expires=WAIT_SECONDS):
                break
        if now - began > WAIT_SECONDS:
            break
        time.sleep(_LOOK_EVERY_SECONDS)
    if deal is None:
        raise BusyError("A winnable deal of that kind is still being found. Try again in a moment.")
    return deal


def deal_for(player: Player, rules: Rules, level: Level | None) -> Deal:
    """A proven deal that the player has not met, after a short wait if there is none."""

    def take() -> Deal | None:
        unmet = _pool(rules, level, Deal.Pool.DEALT).exclude(pk__in=player.games.values("deal"))
        return _claim_fresh(rules, level, Deal.Pool.DEALT) or unmet.last()

    return _wait_for(take, rules, level)


def secret_deal(rules: Rules, level: Level | None) -> Deal:
    """A proven deal that nobody has seen, and that the pools will never deal again."""
    return _wait_for(lambda: _claim_fresh(rules, level, ""), rules, level)


def stock(rules: Rules, level: Level | None) -> None:
    deal = deals.find_proven(rules, level)
    deal.pool = Deal.Pool.FRESH
    deal.save()


def emptiest() -> tuple[Rules, Level] | None:
    """The pool most in need of a deal, or None when all are full."""
    fresh = Deal.objects.filter(pool=Deal.Pool.FRESH).values_list("rules_key", "level")
    counts = {(key, level): count for key, level, count in fresh.annotate(Count("pk"))}
    pools = [(rules, level) for rules in RULE_SETS.values() for level in solver.levels(rules)]
    rules, level = min(pools, key=lambda pool: counts.get((pool[0].key, pool[1]), 0))
    return (rules, level) if counts.get((rules.key, level), 0) < settings.POOL_SIZE else None
