"""Notices in the app."""

from datetime import timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.blocks import is_blocked
from accounts.models import FriendRequest, Notice, Player

SHOWN = 100
KEPT_FOR = timedelta(days=60)


def notify(
    player: Player,
    kind: str,
    actor: Player | None,
    url: str,
    *,
    key: str = "",
    **parameters: object,
) -> bool:
    """Leave a notice with the parameters that its kind's template needs, and say whether it is new.

    There is one for each player, kind, actor and key: a date as the key means once a day.
    """
    if actor and is_blocked(player, actor):
        return False
    _, created = Notice.objects.get_or_create(
        player=player,
        kind=kind,
        key=f"{actor.pk if actor else ''}:{key}",
        defaults={"actor": actor, "url": url, "parameters": parameters},
    )
    return created


def withdraw(player: Player, kind: str, actor: Player | None) -> None:
    player.notices.filter(kind=kind, actor=actor).delete()


def inbox(player_id: int) -> QuerySet[Notice]:
    """A friend request's notice is listed only while there is a request to answer."""
    waiting = FriendRequest.objects.filter(player=OuterRef("actor"), other=OuterRef("player"))
    standing = ~Q(kind="friend_request") | Exists(waiting)
    return Notice.objects.filter(standing, player=player_id).exclude(actor__is_active=False)


def unread_count(player: Player) -> int:
    # Most have none, and the plainer query that shows it is built in a third of the time.
    if not Notice.objects.filter(player=player.pk, read=False).exists():
        return 0
    return inbox(player.pk).filter(read=False).count()


def read_latest(player: Player) -> list[Notice]:
    """The newest notices, as they were before this call marked them read."""
    latest = list(inbox(player.pk).select_related("actor").order_by("-pk")[:SHOWN])
    if latest:
        player.notices.filter(read=False, pk__lte=latest[0].pk).update(read=True)
    return latest


def delete_old() -> None:
    Notice.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()
