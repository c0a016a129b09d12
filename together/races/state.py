"""A race as everyone in it may know it. No card ever gets in here."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from engine import Status
from games import log
from games.models import Game
from realtime import broadcast
from together import lookup
from together.models import Phase, Race, Racer

Snapshot = dict[str, Any]


class Progress(NamedTuple):
    version: int
    cards_left: int
    strokes: int


def race_group(key: str) -> str:
    return f"race.{key}"


def _find(races: QuerySet[Race], key: str) -> Race:
    return lookup.by_key(races, key, _("There is no such race."))


def find(key: str) -> Race:
    return _find(Race.objects.select_related("deal", "round"), key)


@contextmanager
def locked(key: str) -> Iterator[Race]:
    """Changes to one race take turns."""
    with transaction.atomic():
        # Read apart from the lock: a row that was waited for comes with stale joined rows.
        _find(Race.objects.select_for_update(no_key=True).only("pk"), key)
        yield find(key)


def racers_of(race: Race) -> list[Racer]:
    """In the order that they came."""
    return list(race.racers.select_related("player", "game__strike").order_by("pk"))


def announce(race: Race) -> None:
    """Save a locked race, and tell its sockets once that has been committed."""
    race.version += 1
    race.save()
    broadcast.publish(race_group(race.pk), {"type": "race.changed", "race": snapshot(race)})


def snapshot(race: Race) -> Snapshot:
    """A run in play is shown at its start: moves are followed apart, as ``Progress``."""
    deal, round_ = race.deal, race.round
    cards = deal.rules.start(deal.deck).cards_left
    return {
        "id": race.pk,
        "version": race.version,
        "phase": race.phase.value,
        "rules": deal.rules.as_dict(),
        "level": deal.level or None,
        "cards": cards,
        "minutes": race.minutes,
        "watchable": race.watchable,
        "starts_at": epoch_ms(round_.opens_at) if round_ else None,
        "ends_at": epoch_ms(round_.closes_at) if round_ else None,
        "rematch": race.rematch_id,
        "rematch_open": race.rematch is not None and race.rematch.phase is Phase.LOBBY,
        "racers": [_row(race, racer, cards) for racer in racers_of(race) if racer.player.is_active],
    }


def _row(race: Race, racer: Racer, cards: int) -> dict[str, Any]:
    ended = racer.game if racer.done else None
    struck = hasattr(ended, "strike")
    return {
        "lane": racer.lane,
        "player": racer.player.username,
        "player_id": racer.player_id,
        "host": racer.player_id == race.host_id,
        "ready": racer.ready,
        "away": racer.away,
        "game": str(racer.game_id) if racer.game_id else None,
        "status": ended.status if ended else Status.PLAYING.value,
        "cards_left": ended.cards_left if ended else cards,
        "strokes": ended.strokes if ended else 0,
        "ms": ended.ms if ended else None,
        "place": None if struck else racer.place,
        "struck": struck,
        "bot": bool(ended and ended.by_bot),
    }


def stored_progress(game_ids: list[str]) -> dict[str, Progress]:
    games = Game.objects.filter(pk__in=game_ids).select_related("deal")
    attempts = {str(game.pk): log.replay(game) for game in games}
    return {
        game_id: Progress(attempt.version, attempt.run.position.cards_left, attempt.run.strokes)
        for game_id, attempt in attempts.items()
    }


def with_progress(race: Snapshot, progress: dict[str, Progress]) -> Snapshot:
    def current(row: dict[str, Any]) -> dict[str, Any]:
        known = progress.get(row["game"]) if row["status"] == Status.PLAYING else None
        return row | {"cards_left": known.cards_left, "strokes": known.strokes} if known else row

    return race | {"racers": [current(row) for row in race["racers"]]}


def games_in_play(race: Snapshot) -> list[str]:
    return [row["game"] for row in race["racers"] if row["game"] and row["ms"] is None]


def epoch_ms(moment: datetime) -> int:
    return round(moment.timestamp() * 1000)
