"""What a reminder can be about."""

from collections.abc import Collection
from datetime import timedelta

from django.conf import settings
from django.db.models import Q, QuerySet, TextChoices
from django.utils import timezone
from django.utils.module_loading import import_string
from django.utils.translation import gettext_lazy

from accounts import notices, zones
from accounts.models import Notice, Player


class Topic(TextChoices):
    """The most pressing first."""

    STREAK = "streak", gettext_lazy("My streak is at risk")
    TURN = "turn", gettext_lazy("It is my turn in a challenge")
    FRIENDS = "friends", gettext_lazy("A friend nudges or overtakes me")


def _turns(player: Player) -> QuerySet[Notice]:
    turns: QuerySet[Notice] = import_string(settings.CHALLENGE_TURNS)(player)
    return turns


def _from_friends(player: Player) -> QuerySet[Notice]:
    news = Q(kind="overtaken", created_at__gt=timezone.now() - timedelta(days=1))
    today = zones.today(player)
    if not player.results.filter(day=today).exists():
        news |= Q(kind="nudge", key__endswith=str(today))
    return notices.inbox(player.pk).filter(news, read=False)


_NOTICES = {Topic.TURN: _turns, Topic.FRIENDS: _from_friends}


def any_from_notices(topics: Collection[str]) -> bool:
    return any(topic in topics for topic in _NOTICES)


def news(
    player: Player, topics: Collection[str], last_told: dict[str, int]
) -> tuple[Topic, Notice] | None:
    """The newest notice of the most pressing topic, if it still holds and has not been told."""
    for topic, notices_of in _NOTICES.items():
        if topic in topics:
            untold = notices_of(player).filter(pk__gt=last_told.get(topic, 0))
            if notice := untold.select_related("actor").order_by("pk").last():
                return topic, notice
    return None
