"""A player's record under a rule set.

A game counts from its first move. One left unfinished breaks the win streak when a later one is
played, so walking away is no better than resigning; going back to win it mends the streak.
One whose solution is shown after its first move is not won, however it ends.
"""

from collections import Counter
from collections.abc import Sequence
from datetime import date, datetime, timedelta, tzinfo
from typing import NamedTuple

from django.db.models import Case, Count, Q, QuerySet, Value, When

from accounts.models import Player
from engine import Rules, Status
from games.models import Game


class Played(NamedTuple):
    status: str
    ms: int
    total: int
    par: int | None
    level: str
    began: datetime

    @property
    def won(self) -> bool:
        return self.status == Status.WON


class Summary(NamedTuple):
    played: int = 0
    won: int = 0
    streak: int = 0
    best_streak: int = 0
    best_ms: int | None = None

    @property
    def win_rate(self) -> int:
        """A whole percentage."""
        return round(100 * self.won / self.played) if self.played else 0


def counted_games(player: Player | None) -> QuerySet[Game]:
    if player is None:
        return Game.objects.none()
    return player.games.filter(Q(practice=False) | Q(forfeited=True), played=True, strike=None)


def history(player: Player | None, rules: Rules) -> list[Played]:
    """Oldest first."""
    status = Case(When(forfeited=True, then=Value(Status.RESIGNED.value)), default="status")
    fields = (status, "ms", "total", "deal__par", "deal__level", "created_at")
    return [Played(*row) for row in latest_games(player, rules).reverse().values_list(*fields)]


def latest_games(player: Player | None, rules: Rules) -> QuerySet[Game]:
    games = counted_games(player).filter(deal__rules_key=rules.key)
    return games.select_related("deal__round", "round").order_by("-created_at")


def summarise(games: Sequence[Played]) -> Summary:
    in_hand = bool(games) and games[-1].status == Status.PLAYING
    streak = best_streak = 0
    for game in games[:-1] if in_hand else games:
        streak = streak + 1 if game.won else 0
        best_streak = max(best_streak, streak)
    times = [game.ms for game in games if game.won]
    return Summary(len(games), len(times), streak, best_streak, min(times, default=None))


def summary(player: Player | None, rules: Rules) -> Summary:
    return summarise(history(player, rules))


def played_and_won(player: Player | None) -> dict[str, Summary]:
    """Just those two counts, by the key of each rule set that the player has tried."""
    rows = counted_games(player).values_list("deal__rules_key")
    won = Q(status=Status.WON, forfeited=False)
    counts = rows.annotate(games=Count("pk"), wins=Count("pk", filter=won))
    return {key: Summary(games, wins) for key, games, wins in counts}


def games_by_day(games: Sequence[Played], last: date, days: int, zone: tzinfo) -> dict[date, int]:
    counts = Counter(game.began.astimezone(zone).date() for game in games)
    return {(day := last - timedelta(days=back)): counts[day] for back in reversed(range(days))}
