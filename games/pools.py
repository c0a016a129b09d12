"""Graded deals kept ready for every rule set and level, so that a new game starts at once."""

import itertools
import random
import threading
import time
from collections.abc import Callable
from typing import NamedTuple

from django.conf import settings
from django.core.cache import cache
from django.db import connection
from django.db.models import Count, Q, QuerySet
from django.utils.translation import gettext

import solver
from accounts.models import Player
from common.errors import BusyError
from common.queueing import enqueue
from engine import RULE_SETS, Rules
from games import deals
from games.models import Deal
from solver import Level

FAIR_LEVELS = (Level.EASY, Level.MEDIUM)  # A contest at one of these is fair.
# Release 1.0 stocked such deals without asking the pro, and a lobby of its time may put one back.
_NOT_KNOWN_FAIR = Q(pool=Deal.Pool.SECRET, level__in=FAIR_LEVELS, pro_line="")
IN_STOCK = Q(pool__in=[Deal.Pool.FRESH, Deal.Pool.SECRET]) & ~_NOT_KNOWN_FAIR

WAIT_SECONDS = 25
_LOOK_EVERY_SECONDS = 0.1
_ASK_EVERY_SECONDS = 3

# Half of the requests that a process serves at once, so that pages never queue behind waiters.
_places_to_wait = threading.BoundedSemaphore(16)


class Shelf(NamedTuple):
    """One pool's deals of one kind. With no level, any level will do."""

    pool: str
    rules_key: str
    level: str | None

    def deals(self) -> QuerySet[Deal]:
        deals = Deal.objects.filter(~_NOT_KNOWN_FAIR, pool=self.pool, rules_key=self.rules_key)
        return deals.filter(level=self.level) if self.level else deals


def deal_for(player: Player, rules: Rules, level: Level | None) -> Deal:
    """A proven deal that the player has not met, after a short wait if there is none."""
    fresh, dealt = (Shelf(pool, rules.key, level) for pool in (Deal.Pool.FRESH, Deal.Pool.DEALT))
    unmet = dealt.deals().exclude(pk__in=player.games.values("deal"))
    return _wait_for(fresh, lambda: _claim(fresh, Deal.Pool.DEALT) or unmet.last())


def deal_to_lend(player: Player, rules: Rules, level: Level | None) -> Deal | None:
    """The same, with no wait. It may never be played, so one that others have met comes first."""
    fresh, dealt = (Shelf(pool, rules.key, level) for pool in (Deal.Pool.FRESH, Deal.Pool.DEALT))
    unmet = dealt.deals().exclude(pk__in=player.games.values("deal"))
    unlent = unmet.exclude(pk__in=player.loans.values("deal"))
    return unlent.last() or _claim(fresh, Deal.Pool.DEALT)


def secret_deal(rules: Rules, level: Level | None) -> Deal:
    """A proven deal that nobody has seen, that no number leads to, and that is not dealt again."""
    secret = Shelf(Deal.Pool.SECRET, rules.key, level)
    return _wait_for(secret, lambda: _claim(secret, ""))


def _claim(shelf: Shelf, new_pool: str) -> Deal | None:
    # A shelf is short, so picking at random is cheap, and mixes the levels when any will do.
    for deal in shelf.deals().order_by("?")[:5]:
        if shelf.deals().filter(pk=deal.pk).update(pool=new_pool):
            deal.pool = new_pool
            ask_for_filling()
            return deal
    return None


def _wait_for(shelf: Shelf, take: Callable[[], Deal | None]) -> Deal:
    deal = take()
    if deal is None and _places_to_wait.acquire(blocking=False):
        try:
            deal = _keep_looking(shelf, take)
        finally:
            _places_to_wait.release()
    if deal is None:
        raise BusyError(
            gettext("A winnable deal of that kind is still being found. Try again in a moment.")
        )
    return deal


def _keep_looking(shelf: Shelf, take: Callable[[], Deal | None]) -> Deal | None:
    deadline = time.monotonic() + WAIT_SECONDS
    for look in itertools.count():
        if deal := take():
            return deal
        is_time_to_ask = look % round(_ASK_EVERY_SECONDS / _LOOK_EVERY_SECONDS) == 0
        if is_time_to_ask and not enqueue("games.tasks.stock_pool", *shelf, expires=WAIT_SECONDS):
            break
        if time.monotonic() > deadline:
            break
        if not connection.in_atomic_block:
            connection.close()  # Others need it more than one who is only waiting.
        time.sleep(_LOOK_EVERY_SECONDS)
    return None


def ask_for_filling() -> None:
    """At most one such task waits at a time, so a player's own request is never far back."""
    if cache.add("pools-filling", True, 60):
        enqueue("games.tasks.fill_pools")


def fill_one() -> None:
    """Add a deal to the emptiest shelf, and ask for the next, until all are full."""
    cache.delete("pools-filling")
    pools = (Deal.Pool.FRESH, Deal.Pool.SECRET)
    stocked = Deal.objects.filter(IN_STOCK).values_list(*Shelf._fields).annotate(Count("pk"))
    counts = {Shelf(pool, key, level): count for pool, key, level, count in stocked}
    shelves = [
        Shelf(pool, key, level)
        for pool in pools
        for key, rules in RULE_SETS.items()
        for level in solver.levels(rules)
    ]
    emptiest = min(shelves, key=lambda shelf: counts.get(shelf, 0))
    if counts.get(emptiest, 0) < settings.POOL_SIZE:
        stock(emptiest)
        ask_for_filling()


def stock(shelf: Shelf) -> None:
    find = _find_secret if shelf.pool == Deal.Pool.SECRET else deals.find_numbered
    deal = find(RULE_SETS[shelf.rules_key], Level(shelf.level) if shelf.level else None)
    deal.pool = shelf.pool
    deal.save()


def _find_secret(rules: Rules, level: Level | None) -> Deal:
    level = level or random.choice(solver.levels(rules))
    return (deals.find_fair if level in FAIR_LEVELS else deals.find_proven)(rules, level)
