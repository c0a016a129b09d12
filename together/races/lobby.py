"""What players do in a race, short of playing it."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import friends, notices
from accounts.models import Player
from common import formats
from common.errors import FinishedError, ForbiddenError, LimitError, NotFoundError, RefusedError
from engine import Rules, Status
from games import log, ranked_runs
from games.models import Deal, Game
from realtime import broadcast
from solver import Level
from together import contests, limits, lookup
from together.models import Phase, Race, Racer
from together.races import referee, state

COUNTDOWN = timedelta(seconds=5)
DEFAULT_MINUTES = 10
MOST_MINUTES = 30


def create(
    player: Player,
    rules: Rules,
    level: Level | None,
    minutes: int = DEFAULT_MINUTES,
    watchable: bool = False,
) -> Race:
    _check_limit(player)
    with contests.fresh_deal(rules, level) as deal:
        return _make(player, deal, minutes, watchable)


def _check_limit(player: Player) -> None:
    most = limits.RACES_A_DAY
    refusal = ngettext(
        "You have made %(count)d race in a day. Try again tomorrow.",
        "You have made %(count)d races in a day. Try again tomorrow.",
        most,
    )
    limits.check_daily_limit(player.races_made.all(), most, refusal % {"count": most})


def _make(player: Player, deal: Deal, minutes: int, watchable: bool) -> Race:
    lookup.take_turn(player)
    _check_limit(player)
    race = Race.objects.create(
        deal=deal, creator=player, host=player, minutes=minutes, watchable=watchable
    )
    race.racers.create(player=player, lane=0)
    return race


def seat_of(player: Player | None, race: Race) -> Racer | None:
    return race.racers.filter(player=player).select_related("game").first() if player else None


def _own_seat(player: Player, race: Race) -> Racer:
    if seat := seat_of(player, race):
        return seat
    raise ForbiddenError(_("You are not in this race."))


def _check_in_lobby(race: Race) -> None:
    if race.phase is Phase.RACING:
        raise FinishedError(_("This race has already started."))
    if race.over or referee.lobby_has_expired(race):
        raise FinishedError(_("This race is over."))


def _check_is_host(player: Player, race: Race) -> None:
    if race.host_id != player.pk:
        raise ForbiddenError(_("Only the host can do that."))


def check_may_join(player: Player | None, race: Race, *, is_rematch: bool = False) -> None:
    _check_in_lobby(race)
    seated = list(race.racers.values_list("player", flat=True))
    if player and (lookup.blocked_with_any(player, seated) or race.removed.contains(player)):
        if is_rematch:
            raise ForbiddenError(_("You cannot join the rematch."))
        raise ForbiddenError(_("You cannot join this race."))
    if len(seated) >= limits.MOST_RACERS:
        raise LimitError(_full(limits.MOST_RACERS, is_rematch) % {"count": limits.MOST_RACERS})


def _full(count: int, is_rematch: bool) -> str:
    if is_rematch:
        return ngettext(
            "The rematch is full: it has %(count)d player.",
            "The rematch is full: it has %(count)d players.",
            count,
        )
    return ngettext(
        "This race is full: it has %(count)d player.",
        "This race is full: it has %(count)d players.",
        count,
    )


def join(player: Player, key: str) -> Race:
    with state.locked(key) as race:
        if not seat_of(player, race):
            check_may_join(player, race)
            free = set(range(limits.MOST_RACERS)) - set(race.racers.values_list("lane", flat=True))
            race.racers.create(player=player, lane=min(free))
            state.announce(race)
    return race


def set_ready(player: Player, key: str, ready: bool) -> None:
    with state.locked(key) as race:
        seat = _own_seat(player, race)
        _check_in_lobby(race)
        if seat.ready != ready:
            seat.ready = ready
            seat.save(update_fields=["ready"])
            state.announce(race)


def start(player: Player, key: str) -> None:
    """Begin the countdown. Whoever went away without being ready is left behind."""
    with state.locked(key) as race:
        _check_is_host(player, race)
        _check_in_lobby(race)
        racers = state.racers_of(race)
        starters = [each for each in racers if each.ready or each.player_id == player.pk]
        if late := [each.player for each in racers if each not in starters and not each.away]:
            raise RefusedError(_("Still waiting for %(names)s.") % {"names": formats.all_of(late)})
        if len(starters) < limits.FEWEST_RACERS:
            raise RefusedError(_("A race needs at least two players."))
        race.racers.exclude(pk__in=[each.pk for each in starters]).delete()
        starts_at, lasts = timezone.now() + COUNTDOWN, timedelta(minutes=race.minutes)
        race.round = contests.open_round(race.deal, starts_at, lasts, hints=False)
        for racer in starters:
            racer.game, racer.ready = ranked_runs.enter(racer.player, race.round), True
        Racer.objects.bulk_update(starters, ["game", "ready"])
        Game.objects.filter(round=race.round).update(started_at=starts_at)
        state.announce(race)
    for earlier in Race.objects.filter(rematch=key):
        referee.attend(earlier.pk, changed=True)  # Its pages offer to join this one.


def leave(player: Player, key: str) -> None:
    """Give up a seat in the lobby, or resign a run."""
    with state.locked(key) as race:
        seat = seat_of(player, race)
        if seat and race.phase is Phase.LOBBY:
            _unseat(race, seat)
    if seat and seat.game:
        log.resign(seat.game)


def remove(host: Player, key: str, lane: int) -> None:
    with state.locked(key) as race:
        _check_is_host(host, race)
        _check_in_lobby(race)
        seats = (each for each in state.racers_of(race) if each.player != host)
        seat = next((each for each in seats if each.lane == lane), None)
        if seat is None:
            raise NotFoundError(_("No rival of yours is in that lane."))
        race.removed.add(seat.player)
        _unseat(race, seat)


def _unseat(race: Race, seat: Racer) -> None:
    seat.delete()
    referee.apply_rules(race)
    state.announce(race)


def invite(player: Player, race: Race, friend: Player) -> None:
    _own_seat(player, race)
    if not friends.are_friends(player, friend):
        raise ForbiddenError(_("You can invite only your friends. Others can use the link."))
    if seat_of(friend, race):
        return
    try:
        check_may_join(friend, race)
    except ForbiddenError:
        raise ForbiddenError(_("%(name)s cannot join this race.") % {"name": friend}) from None
    _send_invitation(player, race, friend, solitaire=race.deal.rules.game)


def _send_invitation(player: Player, race: Race, other: Player, **about: object) -> None:
    url = race.get_absolute_url()
    if notices.notify(other, "race", player, url, key=race.pk, **about):
        event = {"type": "race.invited", "name": str(player), "about": about, "url": url}
        broadcast.publish(broadcast.player_group(other.pk), event)


def check_may_rematch(player: Player, race: Race) -> None:
    seat = _own_seat(player, race)
    if not (seat.game and seat.game.ended):
        raise ForbiddenError(_("Finish your run before you ask for a rematch."))
    standing = _standing_rematch(player, race)
    if standing is None:
        _check_limit(player)
    elif not seat_of(player, standing):
        check_may_join(player, standing, is_rematch=True)


def rematch(player: Player, key: str) -> Race:
    """A seat in the next race of the same kind, which the first to ask opens and hosts."""
    race = state.find(key)
    check_may_rematch(player, race)
    return join(player, (_standing_rematch(player, race) or _open_rematch(player, race)).pk)


def _standing_rematch(player: Player, race: Race) -> Race | None:
    """One whose lobby is open, or that the player is still racing in."""
    made = race.rematch
    if made is None or made.over or referee.lobby_has_expired(made):
        return None
    still_racing = made.racers.filter(player=player, game__status=Status.PLAYING)
    return made if made.phase is Phase.LOBBY or still_racing.exists() else None


def _open_rematch(player: Player, earlier: Race) -> Race:
    kind = contests.kind_of(earlier.deal)
    with contests.fresh_deal(*kind) as deal:
        lookup.take_turn(player)  # Before the race, in the order that a ban takes them.
        with state.locked(earlier.pk) as race:
            if standing := _standing_rematch(player, race):
                contests.put_back(deal)
                return standing
            made = race.rematch = _make(player, deal, race.minutes, race.watchable)
            state.announce(race)
        made.removed.set(race.removed.all())
        for rival in race.racers.exclude(player=player).select_related("player"):
            _send_invitation(player, made, rival.player, rematch=True)
        return made
