"""A player beside their friends."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from django.db.models import F, OuterRef, Subquery

from accounts import zones
from accounts.friends import friends_of
from accounts.models import Player
from engine import SOLITAIRES
from leaderboards import nudges, streaks
from leaderboards.head_to_head import HeadToHead
from leaderboards.models import EITHER, Result, Streak
from leaderboards.streak_rules import BLANK


class GameStreak(NamedTuple):
    title: str
    streak: Streak
    played_today: bool


@dataclass(frozen=True)
class Standing:
    player: Player
    today: date
    streaks: streaks.Streaks
    shared: int = 0
    record: HeadToHead | None = None  # None for the player themselves.
    nudged: bool = False

    @property
    def headline(self) -> Streak:
        return self.streaks[EITHER]

    @property
    def played_today(self) -> bool:
        return self.headline.history.on(self.today) != BLANK

    @property
    def games(self) -> list[GameStreak]:
        each = ((rules.title, self.streaks[name]) for name, rules in SOLITAIRES.items())
        return [GameStreak(title, one, one.history.on(self.today) != BLANK) for title, one in each]


def friends_by_streak(player: Player, start: int = 0, stop: int | None = None) -> list[Player]:
    """With only the fields that counting a streak needs."""
    current = Streak.objects.filter(player=OuterRef("pk"), solitaire=EITHER).values("current")
    friends = friends_of(player).alias(current=Subquery(current.filter(current__gt=0)))
    in_order = friends.order_by(F("current").desc(nulls_last=True), "name_key")
    needed = "username", "is_active", "is_guest", "is_bot", *zones.ZONE_FIELDS
    return list(in_order.only(*needed)[start:stop])


def count_friends(player: Player) -> tuple[int, int]:
    """How many there are, and how many have ended a daily of their own today."""
    dailies = Result.objects.filter(player=OuterRef("pk"), day__isnull=False)
    latest = Subquery(dailies.order_by("-day").values("day")[:1])
    alike = Counter(friends_of(player).order_by().values_list(latest, *zones.ZONE_FIELDS))
    played = sum(
        count
        for (last_day, *zone), count in alike.items()
        if last_day == zones.today(Player(**dict(zip(zones.ZONE_FIELDS, zone, strict=True))))
    )
    return alike.total(), played


def compare(player: Player, friends: Sequence[Player]) -> list[Standing]:
    """The player's own standing, and then each friend's."""
    found = streaks.streaks_of([player, *friends])
    own = Standing(player, zones.today(player), found[player.pk])
    nudged = nudges.sent_today(player, friends)
    return [own] + [
        Standing(
            friend,
            zones.today(friend),
            found[friend.pk],
            streaks.shared_streak(own.headline, found[friend.pk][EITHER]),
            head_to_head(own.streaks, found[friend.pk]),
            friend.pk in nudged,
        )
        for friend in friends
    ]


def head_to_head(own: streaks.Streaks, theirs: streaks.Streaks) -> HeadToHead:
    record = HeadToHead()
    for solitaire in SOLITAIRES:
        record = record.counting(own[solitaire].placings, theirs[solitaire].placings)
    return record
