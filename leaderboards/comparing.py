"""A player beside their friends."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from operator import attrgetter
from typing import NamedTuple

from django.db.models import Count, F, OuterRef, Subquery

from accounts import zones
from accounts.friends import friends_of
from accounts.models import Player
from engine import SOLITAIRES
from leaderboards import nudges, streaks
from leaderboards.head_to_head import HeadToHead
from leaderboards.models import EITHER, Result, Streak
from leaderboards.streak_rules import BLANK

_DRAWN = attrgetter("solitaire", "first_day", "results", "marks", "current", "best", "freezes")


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
    def figures(self) -> list[object]:
        """All that a drawing of it can show, and so the key to keep one by."""
        each = [_DRAWN(streak) for streak in self.streaks.values()]
        return [self.player.username, self.today, self.shared, self.record, each]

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
    friends = friends_of(player).order_by().annotate(last_day=latest)
    count = played = 0
    for alike in friends.values("last_day", *zones.ZONE_FIELDS).annotate(count=Count("*")):
        count += alike["count"]
        if alike["last_day"] == zones.today(Player(**{f: alike[f] for f in zones.ZONE_FIELDS})):
            played += alike["count"]
    return count, played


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
