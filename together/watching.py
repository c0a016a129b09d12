"""Who may follow a game or a race as it is played."""

from datetime import datetime, timedelta
from uuid import UUID

from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import friends
from accounts.models import Player
from common.errors import ForbiddenError, NotFoundError
from engine import Status
from games import access
from games.models import Game
from realtime import broadcast
from together import lookup
from together.models import Presence, Race
from together.offers import why_not

IN_HAND_FOR = timedelta(minutes=10)  # Since its last move.
_BEGUN_WITHIN = timedelta(days=2)


def audience_group(player_id: int) -> str:
    """The sockets that are watching a player."""
    return f"audience.{player_id}"


def is_watchable(player: Player) -> bool:
    return Presence.objects.filter(player=player, watchable=True).exists()


def set_watchable(player: Player, watchable: bool) -> None:
    Presence.objects.update_or_create(player=player, defaults={"watchable": watchable})
    review_audience(player.pk)


def review_audience(player_id: int) -> None:
    """Have each socket that watches the player check that it still may."""
    broadcast.publish(audience_group(player_id), {"type": "access.changed"})


def check_may_follow(viewer: Player, race: Race) -> None:
    """A race's progress is for its racers and, if it is open to watchers, for others too."""
    seated = list(race.racers.values_list("player", flat=True))
    if viewer.pk in seated:
        return
    if not race.watchable or lookup.blocked_with_any(viewer, seated):
        raise ForbiddenError(_("This race is not open to watchers."))


def watchable_game(viewer: Player, game_id: UUID | str) -> Game:
    games = Game.objects.select_related("deal", "round__race", "player")
    game = games.filter(pk=game_id, player__is_active=True).first()
    if game is None:
        raise NotFoundError(_("There is no such game to watch."))
    check_may_watch(viewer, game)
    return game


def check_may_watch(viewer: Player, game: Game) -> None:
    """Watching shows the player's cards. It takes their leave, and a deal that is no secret."""
    race: Race | None = getattr(game.round, "race", None)
    is_open_race = race is not None and race.watchable
    allowed = is_open_race or (
        friends.are_friends(viewer, game.player) and is_watchable(game.player)
    )
    if not allowed or lookup.blocked_with_any(viewer, [game.player_id]):
        raise ForbiddenError(_("That game is not open to you to watch."))
    if not game.started_at or game.started_at > timezone.now():
        raise ForbiddenError(_("That game has not begun."))
    if race and is_open_race and not race.racers.filter(player=viewer).exists():
        check_may_follow(viewer, race)  # Nobody joins a race once it has begun.
    else:
        access.check_may_study_deal(viewer, game.deal)


def may_watch(viewer: Player, game: Game) -> bool:
    return not why_not(lambda: check_may_watch(viewer, game))


def friends_games(viewer: Player) -> list[Game]:
    """The game in hand of each friend who lets friends watch, the liveliest first."""
    willing = Presence.objects.filter(watchable=True, player__in=friends.friend_ids(viewer))
    if not willing.exists():  # As for most players, and far cheaper to ask.
        return []
    now = timezone.now()
    games = Game.objects.filter(
        player__in=Player.objects.members().filter(presence__in=willing),
        status=Status.PLAYING,
        started_at__range=(now - _BEGUN_WITHIN, now),
    )
    moved_at: dict[UUID, datetime] = {}
    latest: dict[int, UUID] = {}
    long_ago = now - IN_HAND_FOR
    rows = games.values_list("pk", "player", "started_at", "tables_in_view")
    for pk, player, began, in_view, ms in rows.annotate(Max("commands__ms")):
        moved_at[pk] = (began or now) + timedelta(milliseconds=ms or 0)
        if in_view:  # A casual game's clock leaves out breaks, so it dates a move too early.
            moved_at[pk] = max(moved_at[pk], long_ago)
        if moved_at[pk] >= (moved_at[latest[player]] if player in latest else long_ago):
            latest[player] = pk
    in_hand = Game.objects.filter(pk__in=latest.values()).select_related("deal", "round", "player")
    return sorted(in_hand, key=lambda game: moved_at[game.pk], reverse=True)
