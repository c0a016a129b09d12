"""Ghosts: the recorded pace of another run of the same deal, with none of its cards."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Any, NamedTuple
from uuid import UUID

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext, gettext_noop

from accounts import directory, friends, zones
from accounts.models import Player
from common.errors import NotFoundError
from engine import Action, Attempt, Entry, Status
from games import access, log, pro, starting
from games.models import Deal, Game, Mode, Round
from together import lookup
from together.models import Ghost

PAR, PRO = "par", "pro"
PAR_MS_A_MOVE = 2000
PRO_STROKES_A_STRETCH = 12
OFFERED = 10

_BEST_FIRST = ("cards_left", "total", "ms")
_NO_SUCH_GHOST = gettext_noop("There is no such ghost for you to race.")


class Mark(NamedTuple):
    """Where a run stood when its clock showed this many whole seconds."""

    second: int
    cards_left: int
    strokes: int


def _ended_runs(deal: Deal) -> QuerySet[Game]:
    runs = Game.objects.filter(deal=deal).exclude(status=Status.PLAYING)
    runs = runs.filter(strokes__gt=0, practice=False, by_bot=False)
    return runs.filter(player__is_active=True, strike=None)


def _for_a_ranked_run(player: Player, daily: Round) -> QuerySet[Game]:
    return _ended_runs(daily.deal).filter(round=daily, player__in=friends.friend_ids(player))


def _for_a_casual_game(player: Player | None, deal: Deal, round_: Round | None) -> QuerySet[Game]:
    """The player's own, and the ranked runs of those whose profiles they may see."""
    allowed = Q(player=player)
    if round_ and access.may_study(player, round_):
        on_show = Q(player__visibility=Player.Visibility.EVERYONE)
        if player:
            on_show |= Q(player__in=friends.friend_ids(player))
        allowed |= Q(round=round_) & on_show
    runs = _ended_runs(deal).filter(allowed)
    return runs.exclude(player__in=lookup.parted_from(player)) if player else runs


def runs_for(game: Game) -> QuerySet[Game]:
    """The ended runs whose pace the game's player may race in it."""
    if game.round and game.round.day:
        runs = _for_a_ranked_run(game.player, game.round)
    elif game.round or game.practice:
        runs = Game.objects.none()
    else:
        round_ = Round.objects.filter(deal=game.deal).first()
        runs = _for_a_casual_game(game.player, game.deal, round_)
    return runs.exclude(pk=game.pk)


def to_start_against(player: Player | None, daily: Round) -> QuerySet[Game]:
    """The runs of a daily that `start_against` takes. Every link to a ghost comes from these."""
    if access.may_study(player, daily):
        return _for_a_casual_game(player, daily.deal, daily)
    if player and daily.day == zones.today(player):
        return _for_a_ranked_run(player, daily)
    return Game.objects.none()


def run_to_race(player: Player | None, run_id: UUID) -> Game:
    dailies = Round.objects.filter(day__isnull=False).select_related("deal")
    daily = dailies.filter(games=run_id).first()
    if daily and (run := to_start_against(player, daily).filter(pk=run_id).first()):
        return run
    raise NotFoundError(gettext(_NO_SUCH_GHOST))


def has_par(game: Game) -> bool:
    """The par line is a solution, so even its pace is kept from ranked runs."""
    return game.mode is Mode.CASUAL and not game.practice and bool(game.deal.line)


def pro_total(game: Game) -> int | None:
    """None if the pro cannot be raced in this game."""
    return None if game.mode is Mode.CONTEST or game.practice else game.deal.pro_total


def offered(game: Game, name: str = "") -> list[Game]:
    """The best few of the player's own runs, of friends' and of the rest; or a named player's."""
    runs = runs_for(game).select_related("player").order_by(*_BEST_FIRST)
    if name:
        return list(runs.filter(player__in=directory.names_beginning(name))[:OFFERED])
    close = Q(player=game.player) | Q(player__in=friends.friend_ids(game.player))
    return [*runs.filter(close)[:OFFERED], *runs.exclude(close)[:OFFERED]]


def turn_on(game: Game, choice: UUID | str) -> None:
    run = runs_for(game).filter(pk=choice).first() if isinstance(choice, UUID) else None
    is_a_program = (choice == PAR and has_par(game)) or (choice == PRO and pro_total(game))
    if not run and not is_a_program:
        raise NotFoundError(gettext(_NO_SUCH_GHOST))
    Ghost.objects.update_or_create(game=game, defaults={"run": run, "pro": choice == PRO})


@transaction.atomic
def start_against(player: Player, run_id: UUID) -> Game:
    """A game with that run's ghost: today's daily if it is still to play, or else a casual one."""
    run = run_to_race(player, run_id)
    assert run.round
    if access.may_study(player, run.round):
        game = starting.start_casual(player, run.deal)
    else:
        game = starting.start_daily(player, run.round.solitaire)
    turn_on(game, run.pk)
    return game


def friends_to_chase(player: Player) -> list[Game]:
    """Friends' best ended runs of those of today's dailies that the player has yet to finish."""
    runs = Game.objects.none()
    for daily in Round.objects.filter(day=zones.today(player)).select_related("deal"):
        if not access.may_study(player, daily):
            runs |= _for_a_ranked_run(player, daily)
    return list(runs.select_related("player", "deal").order_by(*_BEST_FIRST)[:OFFERED])


def turn_off(game: Game) -> None:
    Ghost.objects.filter(game=game).delete()


def pace_for(game: Game) -> dict[str, Any] | None:
    """The ghost that the player has turned on, unless a block or a parting has since ended it."""
    ghost = Ghost.objects.filter(game=game).first()
    if ghost is None:
        return None
    if ghost.pro:
        pace = _pace(gettext("The pro"), game.deal, pro.entries(game.deal))
        return pace | {"marks": _evened_out(pace["marks"])}
    if ghost.run_id is None:
        moves = enumerate(game.deal.par_line, 1)
        entries = [Entry(Action.MOVE, at * PAR_MS_A_MOVE, str(move)) for at, move in moves]
        return _pace(gettext("Par"), game.deal, entries)
    run = runs_for(game).filter(pk=ghost.run_id).select_related("player").first()
    if run is None:
        return None
    name = gettext("Your ghost") if run.player == game.player else run.player.username
    return _pace(name, game.deal, log.entries(run))


def _pace(name: str, deal: Deal, entries: Iterable[Entry]) -> dict[str, Any]:
    attempt = Attempt(deal.rules, deal.deck)
    marks = {0: Mark(0, attempt.run.position.cards_left, 0)}
    for entry in entries:
        attempt.apply(entry)
        second = max(1, -(-attempt.elapsed_ms(entry.ms) // 1000))
        marks[second] = Mark(second, attempt.run.position.cards_left, attempt.run.strokes)
    outcome = attempt.outcome()
    return {"name": name, "won": outcome.won, "ms": outcome.ms, "marks": list(marks.values())}


def _evened_out(marks: list[Mark]) -> list[Mark]:
    """True only at the end of each stretch. Stroke by stroke, it would tell when to draw."""
    ends = [*range(0, len(marks) - 1, PRO_STROKES_A_STRETCH), len(marks) - 1]
    evened = marks[:1]
    for first, last in pairwise(ends):
        before, cleared = marks[first].cards_left, marks[first].cards_left - marks[last].cards_left
        evened += (
            mark._replace(cards_left=before - cleared * step // (last - first))
            for step, mark in enumerate(marks[first + 1 : last + 1], 1)
        )
    return evened
