"""Which friends are online."""

from collections.abc import Collection
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from accounts import friends
from accounts.models import Player
from together.models import Presence

BEAT_SECONDS = 30
ONLINE_FOR = timedelta(seconds=2.5 * BEAT_SECONDS)


def note_arrival(player: Player) -> None:
    """Most pages follow another closely, and then nothing need be written."""
    now = timezone.now()
    presence, _ = Presence.objects.get_or_create(player=player, defaults={"seen_at": now})
    if not presence.seen_at or now - presence.seen_at > timedelta(seconds=BEAT_SECONDS):
        note_online([player.pk])


def note_online(player_ids: Collection[int]) -> None:
    Presence.objects.filter(pk__in=player_ids).update(seen_at=timezone.now())


def online_friends(player: Player) -> QuerySet[Player]:
    return friends.friends_of(player).filter(presence__seen_at__gt=timezone.now() - ONLINE_FOR)
