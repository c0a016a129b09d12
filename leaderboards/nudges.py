"""Notices from one friend to another: nudges, and word of being overtaken."""

from collections.abc import Collection

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext

from accounts import notices, zones
from accounts.friends import are_friends, friend_ids
from accounts.models import Notice, Player
from common.errors import ForbiddenError, LimitError, RefusedError
from games.models import Game
from leaderboards.models import Result

_NUDGE = "nudge"


def nudge(player: Player, friend: Player) -> None:
    """Once for each of the friend's own dates."""
    if not are_friends(player, friend):
        raise ForbiddenError(gettext("Only a friend can be nudged."))
    today = zones.today(friend)
    if friend.results.filter(day=today).exists():
        raise RefusedError(gettext("%(name)s has already played today.") % {"name": friend})
    if not notices.notify(friend, _NUDGE, player, "/", key=str(today)):
        raise LimitError(gettext("You have already nudged %(name)s today.") % {"name": friend})


def sent_today(player: Player, friends: Collection[Player]) -> set[int]:
    """The friends whom the player has nudged on their present date."""
    today = {friend.pk: str(zones.today(friend)) for friend in friends}
    recently = timezone.now() - 3 * zones.DAY
    sent = Notice.objects.filter(kind=_NUDGE, actor=player, created_at__gt=recently)
    keys = sent.values_list("player", "key")
    return {pk for pk, key in keys if pk in today and key.endswith(today[pk])}


def tell_overtaken(game: Game) -> None:
    result = game.result
    if result.day is None or result.by_total is None or result.round.closed:
        return
    friends = Result.objects.filter(round=result.round, player__in=friend_ids(result.player))
    # Compared here, so that the database looks the friends up and does not scan the board.
    for theirs in friends.select_related("player"):
        if theirs.pk < result.pk and (theirs.by_total or 0) > (result.by_total or 0):
            board = reverse("leaderboards:day", args=[result.solitaire, result.day])
            notices.notify(
                theirs.player,
                "overtaken",
                result.player,
                f"{board}?who=friends",
                key=str(result.round_id),
                solitaire=result.solitaire,
                day=result.day,
            )
