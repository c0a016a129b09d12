"""What happens to a race by itself: places, the time limit, absence and a new host.

All of it follows from stored facts and times. Any process may attend to any race at any moment,
and doing so twice changes nothing.
"""

from collections.abc import Collection
from contextlib import suppress
from datetime import timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.models import Notice
from common.errors import NotFoundError
from engine import Status, ranking
from games import ranked_runs
from games.models import Game, Mode
from together import contests
from together.models import Phase, Race, Racer
from together.races import state

AWAY_AFTER = timedelta(seconds=10)
HOST_REPLACED_AFTER = timedelta(seconds=45)  # Long enough to send the link from another app.
LOBBY_OPEN_FOR = timedelta(hours=2)
ABANDONED_KEPT_FOR = timedelta(days=2)

_ENDED = (Status.WON, Status.RESIGNED)


def lobby_has_expired(race: Race) -> bool:
    return race.round_id is None and timezone.now() >= race.created_at + LOBBY_OPEN_FOR


def attend(key: str, *, changed: bool = False) -> None:
    """Bring a race up to the present. ``changed`` tells its sockets even if nothing was due."""
    with suppress(NotFoundError):
        with state.locked(key) as race:
            if apply_rules(race) or changed:
                state.announce(race)
        # Outside the lock: each run that this ends brings the referee back.
        if race.round and race.round.closed and not race.round.settled:
            ranked_runs.settle(race.round)


def follow_ending(game: Game) -> None:
    """Not before the commit: a batch of endings that held several races' locks could deadlock."""
    if game.mode is Mode.CONTEST and (race := Race.objects.filter(round=game.round).first()):
        attend(race.pk)


def due(races: QuerySet[Race]) -> QuerySet[Race]:
    """Those of the races that have something for the referee to do."""
    now, racers = timezone.now(), Racer.objects.filter(race=OuterRef("pk"))
    gone_quiet = Q(away=False, seen_at__lte=now - AWAY_AFTER)
    came_back = Q(away=True, seen_at__gt=now - AWAY_AFTER)
    just_ended = Q(done=False, game__status__in=_ENDED)
    host_gone = racers.filter(player=OuterRef("host"), seen_at__lte=now - HOST_REPLACED_AFTER)
    return races.filter(over=False).filter(
        Exists(racers.filter(gone_quiet | came_back | just_ended))
        | Q(Exists(host_gone), Exists(racers.filter(away=False)), round=None)
        | Q(round=None, created_at__lte=now - LOBBY_OPEN_FOR)
        | Q(round__closes_at__lte=now)
    )


def attend_due(races: QuerySet[Race]) -> None:
    for key in list(due(races).values_list("pk", flat=True)):
        attend(key)


def current(key: str) -> Race:
    state.find(key)
    attend_due(Race.objects.filter(pk=key))
    return state.find(key)


def note_present(racer_ids: Collection[int]) -> None:
    Racer.objects.filter(pk__in=racer_ids, race__over=False).update(seen_at=timezone.now())


def delete_abandoned() -> None:
    long_ago = timezone.now() - ABANDONED_KEPT_FOR
    for race in Race.objects.filter(over=True, round=None, created_at__lt=long_ago):
        if Race.objects.filter(pk=race.pk).delete()[0]:
            contests.put_back(race.deal)
            in_its_time = (race.created_at, race.created_at + LOBBY_OPEN_FOR)
            invitations = Notice.objects.filter(url=race.get_absolute_url())
            invitations.filter(created_at__range=in_its_time).delete()


def apply_rules(race: Race) -> bool:
    """Whether anything changed. The race must be locked, and then announced."""
    if race.over:
        return False
    racers, host_before = state.racers_of(race), race.host_id
    before = [(each.away, each.done, each.place) for each in racers]
    for racer in racers:
        racer.away = racer.seen_at <= timezone.now() - AWAY_AFTER
    if race.phase is Phase.LOBBY:
        race.over = not racers or lobby_has_expired(race)
        race.host_id = _host(race, racers)
    else:
        _place_winners(racers)
        if all(racer.done for racer in racers):
            _finish(race, racers)
    changed = [
        racer
        for racer, was in zip(racers, before, strict=True)
        if was != (racer.away, racer.done, racer.place)
    ]
    for racer in changed:
        racer.save(update_fields=["away", "done", "place"])
    return bool(changed) or race.over or race.host_id != host_before


def _host(race: Race, racers: list[Racer]) -> int | None:
    """A host who has left, or is long away, gives way to the earliest racer who is present."""
    host = next((each for each in racers if each.player_id == race.host_id), None)
    if host and host.seen_at > timezone.now() - HOST_REPLACED_AFTER:
        return host.player_id
    heir = next((each for each in racers if not each.away), host or next(iter(racers), None))
    return heir.player_id if heir else None


def _run(racer: Racer) -> Game:
    assert racer.game
    return racer.game


def _last_place(racers: list[Racer]) -> int:
    return max((racer.place or 0 for racer in racers), default=0)


def _place_winners(racers: list[Racer]) -> None:
    """Places are given under the race's lock and never change, so all see one order."""
    ended = [racer for racer in racers if not racer.done and _run(racer).ended]
    for racer in sorted(ended, key=lambda each: (_run(each).ms, _run(each).total, each.pk)):
        racer.done = True
        if _run(racer).status == Status.WON and not _run(racer).by_bot:
            racer.place = _last_place(racers) + 1


def _finish(race: Race, racers: list[Racer]) -> None:
    """Those who did not clear the table follow, by fewest cards left at their best.

    Strokes and time break no ties, as the first to give up has least of both.
    """
    assert race.round
    unplaced = (each for each in racers if not each.place and not _run(each).by_bot)
    keys = {each: _run(each).cards_left for each in unplaced}
    rest, taken = sorted(keys, key=keys.__getitem__), _last_place(racers)
    for racer, rank in zip(rest, ranking.ranks(keys[each] for each in rest), strict=True):
        racer.place = taken + rank
    race.over = True
    race.round.closes_at = min(race.round.closes_at, timezone.now())
    race.round.save(update_fields=["closes_at"])
