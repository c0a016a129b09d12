"""Stored streaks: counted as results arrive, and again when a date passes without a win."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import date, datetime

from django.db import transaction
from django.db.models import QuerySet, prefetch_related_objects
from django.utils import timezone

from accounts import notices, zones
from accounts.friends import FRIENDS_PAGE
from accounts.models import Player
from engine import SOLITAIRES, Status
from games.models import Game
from leaderboards.locks import lock_players
from leaderboards.models import EITHER, Result, Streak
from leaderboards.streak_rules import FROZEN, WON, count_streak

KINDS = (EITHER, *SOLITAIRES)
COUNTED_FIELDS = (
    *("first_day", "results", "keys", "marks", "current", "best", "freezes"),
    *("unbroken_since", "review_at", "by_current", "by_best"),
)
_REVIEWED_TOGETHER = 100

Streaks = dict[str, Streak]  # One player's, by kind.


def streaks_of(players: Collection[Player], kinds: Collection[str] = KINDS) -> dict[int, Streaks]:
    """Each player's streaks as they stand now, whether or not the review has come round to them."""
    by_id = {player.pk: player for player in players}
    found: dict[int, Streaks] = {pk: {} for pk in by_id}
    now, overdue = timezone.now(), []
    for streak in Streak.objects.filter(player__pk__in=by_id, solitaire__in=kinds):
        found[streak.player_id][streak.solitaire] = streak
        if streak.review_at and streak.review_at <= now:
            streak.player = by_id[streak.player_id]
            overdue.append(streak)
    if overdue:
        count(overdue)
    for pk, streaks in found.items():
        for kind in kinds:
            if kind not in streaks:
                streaks[kind] = _unbegun(by_id[pk], kind, now.date())
    return found


def streak_of(player: Player, kind: str = EITHER) -> Streak:
    return streaks_of([player], [kind])[player.pk][kind]


def shared_streak(one: Streak, other: Streak) -> int:
    """The dates that both have won since either last missed one."""
    if not (one.unbroken_since and other.unbroken_since):
        return 0
    since = max(one.unbroken_since, other.unbroken_since)
    return (one.history.wins_since(since) & other.history.wins_since(since)).bit_count()


def enter(streaks: Streaks, result: Result) -> None:
    """Write a daily's result into its player's histories. They must then be counted."""
    assert result.day
    for kind in (EITHER, result.solitaire):
        if kind not in streaks:
            streaks[kind] = _unbegun(result.player, kind, result.day)
        streak = streaks[kind]
        if kind != EITHER:
            streak.keys = streak.placings.with_key(result.day, result.by_total).packed
        history = streak.history.with_result(result.day, result.won and not result.struck)
        streak.first_day, streak.results = history.first_day, history.letters


def add_result(result: Result) -> None:
    stored = result.player.streaks.filter(solitaire__in=[EITHER, result.solitaire])
    streaks = {streak.solitaire: streak for streak in stored}
    enter(streaks, result)
    _count_and_save(list(streaks.values()))


def set_keys(player: Player, keys: Iterable[tuple[str, date, int | None]]) -> None:
    """Replace the sort key of each solitaire and date given, and count the streaks again."""
    streaks = {streak.solitaire: streak for streak in player.streaks.all()}
    for solitaire, day, key in keys:
        if streak := streaks.get(solitaire):
            streak.keys = streak.placings.with_key(day, key).packed
    _count_and_save(list(streaks.values()))


def count(streaks: Collection[Streak]) -> None:
    """Bring these up to the present, in memory."""
    players = [streak.player for streak in streaks]
    prefetch_related_objects([each for each in players if each.zone_applies_at], "zone_changes")
    open_runs = _open_runs(players)
    for streak in streaks:
        _count(streak, open_runs[streak.player_id, streak.solitaire])


def review(player: Player) -> None:
    _count_and_save(list(player.streaks.all()))


def review_due() -> None:
    """Spend the freezes, and end the streaks, that a missed date calls for."""
    due = Streak.objects.filter(review_at__lte=timezone.now())
    while ids := set(due.values_list("player", flat=True)[:_REVIEWED_TOGETHER]):
        _review_batch(due, ids)


@transaction.atomic
def _review_batch(due: QuerySet[Streak], player_ids: Collection[int]) -> None:
    players = lock_players(player_ids)
    streaks = list(due.filter(player__in=players))
    for streak in streaks:
        streak.player = players[streak.player_id]
    spent_before = [streak.marks.count(FROZEN) for streak in streaks]
    _count_and_save(streaks)
    for streak, before in zip(streaks, spent_before, strict=True):
        if streak.solitaire == EITHER and streak.current and streak.marks.count(FROZEN) > before:
            key, days = str(streak.unbroken_since), streak.current
            notices.notify(streak.player, "freeze_used", None, FRIENDS_PAGE, key=key, days=days)


def _unbegun(player: Player, kind: str, day: date) -> Streak:
    return Streak(player=player, solitaire=kind, first_day=day, results="", marks="")


def _count_and_save(streaks: Collection[Streak]) -> None:
    count(streaks)
    for streak in streaks:
        streak.pk = None  # So that new rows and old go in one statement.
    Streak.objects.bulk_create(
        streaks,
        update_conflicts=True,
        unique_fields=["player", "solitaire"],
        update_fields=COUNTED_FIELDS,
    )


def _open_runs(players: Iterable[Player]) -> dict[tuple[int, str], dict[date, datetime]]:
    """By player and kind: each date that has a run still open, and when that run closes."""
    runs = Game.objects.filter(
        player__in={player.pk for player in players},
        status=Status.PLAYING,
        started_at__isnull=False,
        round__day__isnull=False,
        round__closes_at__gt=timezone.now(),
    )
    days: dict[tuple[int, str], dict[date, datetime]] = defaultdict(dict)
    columns = ("player", "round__solitaire", "round__day", "round__closes_at")
    for player_id, solitaire, day, closes_at in runs.values_list(*columns):
        days[player_id, solitaire][day] = days[player_id, EITHER][day] = closes_at
    return days


def _count(streak: Streak, open_days: dict[date, datetime]) -> None:
    player, history = streak.player, streak.history
    today = zones.today(player)
    skipped = zones.skipped_dates(player) if player.zone_applies_at else set()
    late = {day for day in open_days if day < today and history.on(day) != WON}
    counted = count_streak(history, today, skipped, late)
    streak.current, streak.best, streak.freezes, streak.unbroken_since, streak.marks = counted
    streak.by_current = -streak.current if streak.current and player.is_rankable else None
    streak.by_best = -streak.best if streak.best and player.is_rankable else None
    streak.review_at = None
    if streak.current:
        must_win = today + zones.DAY if history.on(today) == WON else today
        missed_at = zones.day_starts_at(player, must_win + zones.DAY)
        streak.review_at = min([missed_at, *(open_days[day] for day in late)])
