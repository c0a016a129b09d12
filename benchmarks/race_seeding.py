"""Races and audiences put straight into a benchmark's database. Run by `harness.call`."""

import random

from django.db import transaction

from accounts import friends
from benchmarks.seeding import signed_in
from engine import Action, Entry, KlondikeRules
from games import log
from games.models import Game
from tests.support.games import make_deal, open_klondike
from tests.support.together import skip_countdown
from together import watching
from together.races import lobby

Seat = tuple[str, str, str]  # The race, the game, and its player's cookie.


def races(count: int, size: int) -> tuple[list[str], list[Seat]]:
    """The winning line, and races in full swing: each racer is at a random point of it."""
    chance = random.Random(0)
    seats = [seat for _ in range(count) for seat in _race(size, chance)]
    return [str(move) for move in open_klondike()[2]], seats


@transaction.atomic
def _race(size: int, chance: random.Random) -> list[Seat]:
    deal = make_deal(KlondikeRules(), pool="secret", level="hard")
    cookies = dict(signed_in() for _ in range(size))
    host, *others = cookies
    key = lobby.create(host, deal.rules, None, lobby.MOST_MINUTES).pk
    for player in others:
        lobby.join(player, key)
        lobby.set_ready(player, key, True)
    lobby.start(host, key)
    skip_countdown(key)
    seats = []
    for game in Game.objects.filter(deal=deal).select_related("deal", "player"):
        made = deal.par_line[: chance.randrange(len(deal.par_line))]
        log.extend(game, (Entry(Action.MOVE, 0, str(move)) for move in made))
        seats.append((key, str(game.pk), cookies[game.player]))
    return seats


@transaction.atomic
def audience(size: int) -> tuple[str, list[str], list[str]]:
    """A player's cookie, two games of theirs, and the cookies of friends who may watch."""
    player, cookie = signed_in()
    watching.set_watchable(player, True)
    watchers = dict(signed_in() for _ in range(size))
    for watcher in watchers:
        friends.befriend(player, watcher)
    deal = make_deal(KlondikeRules(draw=3))
    games = [str(Game.objects.create(player=player, deal=deal).pk) for _ in range(2)]
    return cookie, games, list(watchers.values())
