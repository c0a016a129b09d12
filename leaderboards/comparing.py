"""A player beside their friends."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from django.db import connection
from django.db.models import F, OuterRef, QuerySet, Subquery

from accounts import zones
from accounts.friends import friend_ids, friends_of
from accounts.models import Player
from engine import SOLITAIRES
from leaderboards import nudges, streaks
from leaderboards.history import BLANK
from leaderboards.models import EITHER, Result, Streak


class HeadToHead(NamedTuple):
    """Of the dailies that both played for rank, how many the player placed better in."""

    ahead: int = 0
    level: int = 0
    behind: int = 0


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


def friends_by_streak(player: Player) -> QuerySet[Player]:
    current = Streak.objects.filter(player=OuterRef("pk"), solitaire=EITHER).values("current")
    friends = friends_of(player).alias(current=Subquery(current.filter(current__gt=0)))
    return friends.order_by(F("current").desc(nulls_last=True), "name_key")


def friends_who_played(player: Player, day: date) -> int:
    results = Result.objects.filter(player__in=friend_ids(player), day=day, player__is_active=True)
    return results.values("player").distinct().count()


def compare(player: Player, friends: Sequence[Player]) -> list[Standing]:
    """The player's own standing, and then each friend's."""
    found = streaks.streaks_of([player, *friends])
    own = Standing(player, zones.today(player), found[player.pk])
    records, nudged = head_to_head(player, friends), nudges.sent_today(player, friends)
    return [own] + [
        Standing(
            friend,
            zones.today(friend),
            found[friend.pk],
            streaks.shared_streak(own.headline, found[friend.pk][EITHER]),
            records.get(friend.pk, HeadToHead()),
            friend.pk in nudged,
        )
        for friend in friends
    ]


def head_to_head(player: Player, others: Collection[Player]) -> dict[int, HeadToHead]:
    if not others:
        return {}
    # By hand, as the ORM has no join of a table to itself. Both sides read only `result_history`.
    query = f"""
        SELECT theirs.player_id,
               COUNT(*) FILTER (WHERE own.by_total < theirs.by_total),
               COUNT(*) FILTER (WHERE own.by_total = theirs.by_total),
               COUNT(*) FILTER (WHERE own.by_total > theirs.by_total)
        FROM {Result._meta.db_table} theirs CROSS JOIN {Result._meta.db_table} own
        WHERE theirs.player_id IN ({", ".join(["%s"] * len(others))}) AND own.player_id = %s
          AND own.day = theirs.day AND own.solitaire = theirs.solitaire
        GROUP BY theirs.player_id
    """
    with connection.cursor() as cursor:
        cursor.execute(query, [*(other.pk for other in others), player.pk])
        return {other_id: HeadToHead(*counts) for other_id, *counts in cursor.fetchall()}
