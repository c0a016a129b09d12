"""The demo's players, their friendships and their days."""

import random
from collections.abc import Iterator
from datetime import date, timedelta
from itertools import combinations
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from accounts import friends, zones
from accounts.models import Player
from common.errors import RefusedError
from engine import SOLITAIRES
from games import dailies
from games.models import Round
from leaderboards.demo import runs

PREFIX = "demo-"
NAMES = (
    *("heron", "badger", "wren", "otter", "lynx", "puffin", "marten", "kestrel", "hare", "newt"),
    *("osprey", "stoat", "curlew", "fox", "plover", "seal", "finch", "vole", "swift", "ibex"),
    *("raven", "gecko", "tern", "bison", "egret", "koala", "dunlin", "yak", "crane", "moth"),
)
_ZONES = ("UTC", "Europe/London", "Europe/Berlin", "America/New_York", "Asia/Kolkata")
_LONGEST_RUN = timedelta(minutes=30)
_CIRCLE = 7  # The first few are all friends, and the next asks the first.


class Member(NamedTuple):
    player: Player
    skill: float
    keenness: float  # The chance of turning up on any day.


@transaction.atomic
def found(size: int, days: int, password: str, chance: random.Random) -> list[Member]:
    """Only the first member can sign in."""
    if Player.objects.filter(is_guest=False, is_staff=False).exists():
        raise RefusedError(
            "This database already has players. Give the demo a folder of its own with --data."
        )
    joined = timezone.now() - timedelta(days=days + 1)
    players = [
        Player.objects.create_user(
            PREFIX + name,
            password=None if number else password,
            time_zone=_ZONES[number % len(_ZONES)],
            date_joined=joined,
            first_daily_at=joined,
        )
        for number, name in enumerate(NAMES[:size])
    ]
    for one, other in combinations(players[:_CIRCLE], 2):
        friends.befriend(one, other)
    for asker in players[_CIRCLE : _CIRCLE + 1]:
        friends.ask(asker, players[0])
    others = (
        Member(each, chance.uniform(0.1, 0.9), chance.uniform(0.7, 1)) for each in players[1:]
    )
    return [Member(players[0], 0.7, 0.96), *others]


def last_days(count: int) -> Iterator[date]:
    today = zones.today(None)
    return (today - timedelta(days=back) for back in reversed(range(count)))


def play_day(members: list[Member], day: date, chance: random.Random) -> None:
    rounds = [dailies.ensure_daily(solitaire, day) for solitaire in SOLITAIRES]
    with transaction.atomic():
        for member in members:
            if member is members[0] and day == zones.today(member.player):
                # One daily is won, and the other left for whoever signs in.
                _play(member._replace(skill=0.8), rounds[0], chance, sure=True)
            elif chance.random() < member.keenness:
                for daily in chance.sample(rounds, chance.choice((1, len(rounds), len(rounds)))):
                    _play(member, daily, chance)


def _play(member: Member, daily: Round, chance: random.Random, *, sure: bool = False) -> None:
    assert daily.day
    first = zones.day_starts_at(member.player, daily.day)
    last = min(zones.day_starts_at(member.player, daily.day + zones.DAY), timezone.now())
    if (room := last - _LONGEST_RUN - first) > timedelta():
        runs.play(member.player, daily, first + room * chance.random(), member.skill, sure, chance)
