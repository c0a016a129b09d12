"""Weeks of random wins, gaps, late finishes and changes of zone, against a naive recount."""

import random
from contextlib import suppress
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts import zones
from common.errors import LimitError
from leaderboards import rebuilding, streaks
from leaderboards.models import Result, Streak, Tally
from tests.support.boards import begin, end
from tests.support.games import make_player

ZONES = ["Pacific/Kiritimati", "Pacific/Pago_Pago", "Asia/Kathmandu", "America/Los_Angeles"]
STEP = timedelta(hours=11)


def recount(lived, games, today):
    """From the dates that the player was seen to have, so a skipped one is simply not there."""
    won = {game.round.day for game in games if game.status == "won"}
    savable = {game.round.day for game in games if not game.ended and not game.round.closed}
    current = best = freezes = 0
    for day in sorted(lived):
        if day in won:
            current += 1
            freezes = min(2, freezes + (current % 7 == 0))
        elif day != today and day not in savable:
            current, freezes = (current, freezes - 1) if freezes else (0, 0)
        best = max(best, current)
    return current, best, freezes


def act(player, games, chance):
    if chance.random() < 0.2:
        with suppress(LimitError):
            zones.change_zone(player, chance.choice(ZONES))
    if chance.random() < 0.85:
        game = begin(player, chance.choice(["golf", "golf", "klondike"]))
        games.setdefault(game.pk, game)
    for game in games.values():
        if not game.ended and (game.round.closed or chance.random() < 0.7):
            won = not game.round.closed and chance.random() < 0.93
            end(game, won=won, total=chance.randint(35, 90))
    if chance.random() < 0.3:
        streaks.review_due()


def everything():
    rows = (row for model in (Result, Tally, Streak) for row in model.objects.values())
    return sorted(str(row | {"id": 0, "announced": 0}) for row in rows)


@pytest.mark.parametrize("seed", range(3))
def test_streaks_equal_a_naive_recount_and_a_rebuild_changes_nothing(db, clock, seed):
    chance, games, lived = random.Random(seed), {}, set()
    player = make_player(time_zone=ZONES[1])
    for _ in range(60):
        until = timezone.now() + STEP
        while True:  # By midnights, so that even a date of an hour is seen.
            lived.add(zones.today(player))
            if timezone.now() == until:
                break
            clock.shift(min(until, zones.next_midnight(player)) - timezone.now())
        act(player, games, chance)
        for kind, streak in streaks.streaks_of([player])[player.pk].items():
            own = [game for game in games.values() if kind in ("either", game.round.solitaire)]
            naive = recount(lived, own, zones.today(player))
            assert (streak.current, streak.best, streak.freezes) == naive
    assert player.zone_changes.count() > 1
    streaks.review_due()
    before = everything()
    assert rebuilding.rebuild() == 0
    for model in (Result, Tally, Streak):
        model.objects.all().delete()
    assert rebuilding.rebuild() == len(before)
    assert everything() == before
